#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# CTF traces that are neither ltt's nor LTTng's. ctf2_slowhost.sh reads CTF 2.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

for kind in no-clock perf-tod perf ctf2; do
	"$HERE/foreign_trace.py" $kind $kind
done
printf '%s\n' '10 0 a/1/1 t:one' '30 0 a/1/1 t:three' | ctf ours
unindexed ours unindexed

events_in()
{
	ltt print --json "$@" | jq -r .event | words
}

check_eq 'a trace with no clock has its events, with no times' '[null,1] [null,2]' \
	"$(ltt print --json no-clock | jq -c '[.time_ns, .fields.n]' | words)"
check_match '... as text too' '^-  cpu-  - -/- +step:one_begin +n=1$' "$(ltt print no-clock)"
check_eq '... and they are counted' '[2,null,null]' \
	"$(ltt stats --json no-clock | jq -c 'select(.type == "total") | [.count, .begin_ns, .per_second]')"
check_eq '... and exported' '[0,0]' \
	"$(ltt export --perfetto no-clock -o - | jq -c '[.traceEvents[] | select(.ph == "i").ts]')"
check_fails '... but make no spans' 0 'no clock, so its events make no spans' ltt stats no-clock
check_fails '... and are in no range of time' 0 'no clock, so --since' ltt print --since 0 no-clock
check_eq '... and come before those of other traces' 'one_begin one_end one three' \
	"$(events_in ours no-clock)"
check_eq "... whose times they leave alone" 20 \
	"$(ltt stats --json ours no-clock | sed -n 's/.*"begin_ns":\([0-9]*\),"end_ns":\([0-9]*\).*/\2 - \1/p' |
		xargs expr)"

for trace in ours unindexed; do
	check_eq "perf's trace with the time of day merges with $trace" 'one cpu-clock three cpu-clock' \
		"$(events_in $trace perf-tod)"
done
check_fails 'without it, the cure is named' 0 'time of day.*--tod' ltt print ours perf

if pkg-config --atleast-version=2.1 babeltrace2; then
	check_eq 'CTF 2 is read' types "$(events_in ctf2)"
else
	check_fails 'CTF 2 needs a newer library' 1 'CTF 2.*libbabeltrace2 2\.1' ltt print ctf2
fi

tap_done
