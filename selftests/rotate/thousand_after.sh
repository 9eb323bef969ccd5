#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What thousand_slow.sh recorded.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

enter_traces
tap_note "$(grep -h ' folders' ./*.log)"

for trace in sized lossy; do
	check "$trace has 1,000 folders" test -d $trace/001000
done
check_eq 'each opens alone in babeltrace2, with no loss' '1200000 0' "$(each_alone sized)"
check_eq "with 32 descriptors, ltt gives each thread's events once and in order" '1200000 4' \
	"$(prlimit --nofile=32 ltt print sized | awk '{ split($NF, seq, "=") }
		seq[2] != next_of[$4]++ { print; exit }
		END { for (thread in next_of) threads++; print NR, threads }')"
check_eq 'every loss is in one folder, and no folder begins with one that is not' \
	"$(summary lossy.log)" "$(each_alone lossy)"
check_eq 'ltt adds them up' "$(summary lossy.log)" "$(counted lossy)"
check 'no folder has an empty packet, at which Trace Compass would stop' \
	"$LTT_SRC/selftests/fuzz/empty_packets.py" lossy/*/
check_eq 'every span pairs' 14000 \
	"$(ltt spans --json spans | jq -s 'map(select(.duration_ns)) | length')"
check_eq 'also with --where' 3500 "$(ltt spans --json --where 'status == 500' spans | wc -l)"
check_eq 'a recorder with --where rotates what it keeps' '5000 19999' "$(runs sifted)"
check_eq 'and shows no loss' '15000 0' "$(each_alone sifted)"
check_match '--keep leaves the latest events' '^[0-9]{6} 299999$' "$(runs kept | xargs)"

ltt print --json sized >all.json
since=$(ltt print sized | tail -n 300000 | awk 'NR == 1 { print $1 }')
check_eq '--since skips folders, and no event' "$(tail -n 300000 all.json | cksum)" \
	"$(ltt print --json --since "$since" sized | tail -n 300000 | cksum)"

check 'the scheduler has several folders' test -d sched/000009

unknown()
{
	ltt stats --json "$@" | jq 'select(.type == "thread").unknown_ns'
}

check_eq "and between them none of a thread's time is unknown" 0 "$(unknown sched)"
rm -r sched/00000[2-4]
check 'unless some are missing' test "$(unknown sched)" -gt 0
tap_done
