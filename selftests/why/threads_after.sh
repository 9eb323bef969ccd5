#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A busy host can lengthen any part of a thread's time, so these checks give only least values.

# shellcheck source=selftests/why/lib.sh
. "$LTT_SRC/selftests/why/lib.sh"

enter_traces

# threads NAME FILTER: what that gives for each thread of that name, on one line
threads()
{
	ltt stats --json plain | jq -c "select(.type == \"thread\" and .comm == \"$1\") | $2" |
		paste -sd ' '
}

check_eq 'a program with no tracepoints has a split for each thread' \
	'plain plain32 sh sleeper sleeper worker worker' \
	"$(ltt stats plain | sed -n '/^THREAD /,/^$/p' | awk 'NR > 1 && NF { print $1 }' | sort | xargs)"
check_eq 'whose parts add up' '[true]' \
	"$(ltt stats --json plain | jq -sc "map(select(.type == \"thread\") | $PARTS == .total_ns) | unique")"
# A thread has no switches once it has begun to exit, so a move to another CPU then is unexplained.
check_prints 'only a thread that moved while it exited has unknown time' \
	"$(ltt print --json -x linux:wakeup plain |
		jq -s 'group_by(.tid)[] | select(.[-1].cpu != .[-2].cpu) | .[0].tid')" \
	sh -c "ltt stats --json plain |
		jq -s 'map(select(.type == \"thread\" and .unknown_ns > 0) | .tid) | sort[]'"
check_eq 'a thread that works is running' 'true true' "$(threads worker '.running_ns >= 45e6')"
calls='[.blocked_in[] | select(.total_ns >= 25e6 and .woken_by.kind == "interrupt") | .call]'
check_eq "a 32-bit program's calls have the same names as a 64-bit one's" \
	'["nanosleep","poll"] ["nanosleep","poll"]' "$(threads sleeper "$calls | sort")"
check_eq '... though their numbers differ' 'nanosleep(162) nanosleep(35) poll(168) poll(7)' \
	"$(ltt print -e linux:off_cpu plain | grep -oE '\b(nanosleep|poll)\([0-9]+\)' | sort -u | xargs)"

for trace in lost wrapped; do
	ltt stats --json $trace >stats.json
	check_eq "$trace: the time that is hidden is unknown, and no sleep is guessed" '[true,true,0]' \
		"$(instance test:act name hidden "[$PARTS == .duration_ns, .unknown_ns >= 100e6,
			(.blocked_in | map(select(.call == \"clock_nanosleep\")) | length)]" <stats.json)"
	check_eq "$trace: the span after it is known again" '[0,"clock_nanosleep"]' \
		"$(instance test:act name clear '[.unknown_ns, .blocked_in[0].call]' <stats.json)"
	check_match "$trace: the text says so too" '% +unknown' "$(ltt stats $trace)"
done
tap_done
