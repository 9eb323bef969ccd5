# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of the recording commands share. X_test.sh records in a guest
# and calls keep_traces; X_after.sh calls enter_traces and reads them on the
# host, where that is much faster.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

PATH=$LTT_BUILD/selftests/cli:$PATH
topic=$(basename "$0")
kept=${LTT_SHARED-}/cli-${topic%_*}.tar

# It starts several times faster in a guest.
[ "${topic##*_}" != test.sh ] || PATH=$LTT_BUILD/selftests/cli/static:$PATH

keep_traces()
{
	tar -b 1024 -cf "$kept" .
}

enter_traces()
{
	mkdir kept && cd kept && tar -mxf "$kept" || exit
}

# eventually COMMAND...: it succeeds within ten minutes
eventually()
{
	deadline=$(($(date +%s) + 600))
	until "$@"; do
		[ "$(date +%s)" -lt $deadline ] || return 1
		sleep 0.1
	done
}

# outcome COMMAND...: prints its exit status and all its output, on one line
outcome()
{
	output=$("$@" 2>&1)
	echo "$? $output" | tr '\n' ' '
}

# as_user UID COMMAND...
as_user()
{
	uid=$1
	shift
	setpriv --reuid="$uid" --regid="$uid" --clear-groups "$@"
}

# with_old_module ARGUMENT...: a static ltt takes no preloaded library.
with_old_module()
{
	LD_PRELOAD=$LTT_BUILD/selftests/cli/old-module.so "$LTT_BUILD/bin/ltt" "$@"
}

# converse COMMAND...: starts it as $partner, to be spoken to with say, hear and hang_up
converse()
{
	rm -f to from
	mkfifo to from
	"$@" <to >from &
	partner=$!
	exec 3>to 4<from
}

# Sets $heard to the next line.
hear()
{
	# shellcheck disable=SC2034 # for the caller
	read -r heard <&4
}

say()
{
	echo "$1" >&3 && hear
}

hang_up()
{
	exec 3>&- 4<&-
	wait "$partner"
}

# record_in_background DIR OPTION...: as $recorder, which is tracing on return
record_in_background()
{
	ltt record -o "$@" 2>"$1.log" 3>&- 4<&- &
	# shellcheck disable=SC2034 # for the caller
	recorder=$!
	eventually test -s "$1/metadata"
}

no_traces()
{
	traces=$(ltt status 2>/dev/null) && [ -z "$traces" ]
}

# column NAME: of the only trace
column()
{
	ltt status | awk -v name="$1" 'NR == 1 { for (i = 1; $i != name; i++); next } { print $i }'
}

# check_by_lane NAME TEXT: most events came by lane, says TEXT: a summary, or the column BY_LANE
check_by_lane()
{
	check_match "$1" '(^|, )(5[1-9]|[6-9][0-9]|100)%( by lane)? ?$' "$2"
}

# contents DIR: every name in it, hidden or not, and the files' bytes
contents()
{
	find "$1" -type f -exec cksum {} + -o -print | sort
}

# check_harmless NAME PATTERN DIR COMMAND...: its outcome matches, and DIR stays as it was
check_harmless()
{
	name=$1 pattern=$2 folder=$3
	shift 3
	before=$(contents "$folder")
	check_match "$name" "$pattern" "$(outcome "$@")"
	check_eq 'and nothing is lost' "$before" "$(contents "$folder")"
}

# summary FILE: the events and the losses that `ltt record` reported there
summary()
{
	tr -d , <"$1" | sed -n 's/^ltt [a-z]*: \([0-9]*\) event.* \([0-9]*\) lost .*/\1 \2/p'
}

# details DIR: the events as babeltrace2 prints them, less the time, host and CPU, and any warning
details()
{
	babeltrace2 --no-delta --fields=emf "$1" 2>&1 | sed 's/^\[[^]]*\] //; s/{ cpu_id = [0-9]* }, //'
}

# events DIR: the same, less the thread
events()
{
	details "$1" | sed 's/{ pid = [^}]*}, \({ uid = [^}]*}, \)\?//'
}

# names DIR: on one line
names()
{
	events "$1" | sed 's/: {.*//' | xargs
}

# tally DIR: prints the number of test:count events, the number that babeltrace2
# says were lost, and the number of threads. Prints no numbers after any other
# event or warning, or if a thread's events go back.
tally()
{
	babeltrace2 --no-delta --clock-cycles --fields=emf "$1" 2>&1 >"$TMPDIR/text" |
		awk '/^WARNING: Tracer discarded [0-9]+ events? / { lost += $4; next }
			{ print >"/dev/stderr"; bad = 1 }
			END { print lost + 0; exit bad }' >"$TMPDIR/lost" || return
	awk -v lost="$(cat "$TMPDIR/lost")" '
		{ tid = $14; seq = $(NF - 1) + 0 }
		$2 != "test:count:" || (tid in last && seq <= last[tid]) { print; bad = 1; exit 1 }
		!(tid in last) { threads++ }
		{ last[tid] = seq }
		END { if (!bad) print NR, lost, threads + 0 }' "$TMPDIR/text"
}

# loses_some_of TOTAL DIR: and the trace has or counts each of them
loses_some_of()
{
	tally "$2" | awk -v total="$1" '{ print; good = $2 > 0 && $1 + $2 == total } END { exit !good }'
}
