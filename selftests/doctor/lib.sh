# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

readonly PARAMETERS=/sys/module/ltt/parameters

# start COMMAND...: as $partner, which on return has printed a line and waits for one
start()
{
	converse "$@"
	hear
	eventually grep -q '^State:.S' "/proc/$partner/status"
}

# nothing_from OPTION...: the outcome of a short recording, or 'a guess' if it blames the build
nothing_from()
{
	outcome ltt record -f -d 1ms "$@" | sed 's/.*LTT_USE_KERNEL.*/a guess: &/'
}

# explains NAME PATTERN: the doctor and record say that of $partner, which is then ended
explains()
{
	check_match "$1 is the doctor's cause" "^1 .*CAUSE .*$2" "$(outcome ltt doctor -p "$partner")"
	check_match "... and record's" "^0 .*nothing was recorded from.*$2" \
		"$(nothing_from -p "$partner" | sed 's/.* -d was up.*/a guess: &/')"
	hang_up
}

# set_quota PARAMETER VALUE
set_quota()
{
	quota=$PARAMETERS/$1
	old_quota=$(cat "$quota")
	echo "$2" >"$quota"
}

restore_quota()
{
	echo "$old_quota" >"$quota"
}
