# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

PATH=$LTT_BUILD/selftests/rotate:$PATH
case $topic in
*_slow.sh) PATH=$LTT_BUILD/selftests/cli/static:$PATH ;;
esac

# record_blocking DIR ARGUMENT...: a busy host may hold the recorder up for seconds.
record_blocking()
{
	ltt record --mode block --wait 10 -o "$@" 2>"$1.log"
}

# record_echo DIR OPTION...: as $partner, which turns each say into an event
record_echo()
{
	converse ltt record -o "$@" -- writer echo 2>"$1.log"
	hear
}

# listing DIR: all its names, on one line
listing()
{
	(cd "$1" && find . -mindepth 1 -maxdepth 1 -printf '%P\n' | sort | xargs)
}

# lines DIR...: what was said to record_echo, on one line
lines()
{
	ltt print "$@" | sed 's/.*line="\(.*\)"/\1/' | xargs
}

# says_in FOLDER WORD: says WORD, and waits until that is in FOLDER
says_in()
{
	say "$2" && eventually grep -rqs "$2" "$1"
}

# rotate_to DIR/NUMBER WORD: asks record_echo for a new folder, and says WORD until it is there
rotate_to()
{
	kill -USR2 "$partner"
	until test -e "$1"; do
		say "$2" && sleep 0.1 || return
	done
}

# each_alone DIR: the test:count events and the losses that babeltrace2 finds in its folders, one
# at a time. Before them it prints all else that babeltrace2 says, but a loss's placeholder.
each_alone()
{
	for folder in "$1"/*/; do
		babeltrace2 "$folder" 2>>warnings || echo "$folder does not open"
	done | awk '/ test:count: / { events++; next } !/ ltt:lost: / { print } END { printf "%d ", events }'
	awk '/^WARNING: Tracer discarded [0-9]+ events? / { lost += $4; next } { print }
		END { print lost + 0 }' warnings
	rm warnings
}

# counted DIR...: the events and the losses that ltt stats finds
counted()
{
	ltt stats --json "$@" | head -n 1 | jq -r '"\(.count) \(.lost_events)"'
}

# runs DIR...: prints the first and last number of each unbroken run of one thread's test:count
runs()
{
	ltt print -e test:count "$@" | awk -F 'seq=' 'NF > 1 {
			if (count++ && $2 != last + 1) { print first, last; first = $2 }
			if (count == 1) first = $2
			last = $2
		}
		END { print first, last }'
}
