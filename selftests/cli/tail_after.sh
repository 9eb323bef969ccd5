#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What tail_test.sh saw.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

# in_time_order FILE: as text, since jq would round the times
in_time_order()
{
	sed 's/^{"time_ns":\([0-9]*\),.*/\1/' "$1" | LC_ALL=C sort -c
}

check_eq 'the keys of --json' 'time_ns cpu pid tid comm facility event fields' \
	"$(head -n 1 hop.json | jq -r 'keys_unsorted[]' | xargs)"
check_eq 'a writer that hops between CPUs is shown in order' \
	"$(seq 0 999 | awk '{ print $1, $1 % 2 }')" "$(jq -r '"\(.fields.seq) \(.cpu)"' hop.json)"
check_eq 'all events of four threads' '[5000,5000,5000,5000]' \
	"$(jq -sc 'group_by(.tid) | map(length)' threads.json)"
check 'in time order' in_time_order threads.json
check_eq "lies are malformed, and COMMAND's output is kept out" \
	'malformed malformed malformed malformed malformed malformed lie' "$(jq .event lies.json | xargs)"
check_eq 'shown + lost = written' 5000 "$(jq -s 'map(.fields.events // 1) | add' lost.json)"
check_eq 'and the loss comes where it happened' lost "$(tail -n 1 lost.json | jq -r .event)"
check 'in time order too' in_time_order lost.json
tap_done
