#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Traces that hold some of the same events, as two snapshots of a flight recorder do.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# The three equal ticks are what a coarse clock gives.
cat >all.txt <<'EOF2'
100 0 a/1/1 s:work_begin n=1
200 1 a/1/2 s:other
300 0 a/1/1 s:work_end
400 0 a/1/1 s:work_begin n=2
500 0 a/1/1 s:tick
500 0 a/1/1 s:tick
500 0 a/1/1 s:tick
500 1 a/1/2 s:tick
600 0 a/1/1 s:work_end
700 0 a/1/1 s:work_begin n=3
800 0 a/1/1 s:work_end
EOF2
ctf whole --start 50 <all.txt
sed -n 1,9p all.txt | ctf first --start 50
sed -n '6,$p' all.txt | ctf second --start 50
sed -n '6,$p' all.txt | raw second.raw --start 50
unindexed second second.unindexed
sed -n '6,$p' all.txt | ctf stepped --start 50 --step 3600000000000
unindexed stepped stepped.unindexed
sed -n 1,9p all.txt | ctf old-first
sed -n '6,$p' all.txt | ctf old-second

for pair in 'first second' 'second first' 'first second.raw' 'first second.unindexed' \
	'first stepped' 'stepped.unindexed first' 'old-first old-second' 'first whole second'; do
	# shellcheck disable=SC2086 # a list
	check_prints "each event once, and no span inside itself: $pair" "$(ltt stats --json whole)" \
		ltt stats --json $pair
done
check_prints 'print has them once too' "$(ltt print whole)" ltt print first second

total()
{
	ltt stats --json "$@" | jq -c 'select(.type == "total") | [.count, .lost_events]'
}
ctf elsewhere --host beta <all.txt
check_eq "another host's events are others" '[22,0]' "$(total whole elsewhere)"
sed 's/n=/m=/; s/^500 1 a.1.2/500 1 a\/1\/3/' all.txt | ctf similar
check_eq 'so are those with other values or threads' '[12,0]' "$(total whole similar)"

echo '900 0 a/1/1 s:later' | ctf later --start 50 --step 3600000000000
check_match 'a snapshot that does not overlap keeps its own wall clock' '^15:00:00.* s:later' \
	"$(ltt print first later)"

printf '%s\n' '100 0 a/1/1 s:kept' '200 0 lose 100' | ctf full --start 50
printf '%s\n' '100 0 a/1/1 s:kept' '900 0 lose 150' | ctf fuller --start 50
printf '%s\n' '150 0 a/1/1 s:kept' '900 0 lose 150' | ctf unrelated --start 60
unindexed fuller fuller.unindexed
check_eq 'a loss that two snapshots tell of counts once' '[1,150] [1,150]' \
	"$(total full fuller) $(total fuller.unindexed full)"
check_eq "but another trace's is added" '[2,250]' "$(total full unrelated)"

tap_done
