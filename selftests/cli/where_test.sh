#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# --where on record and tail. where_after.sh reads the results.
# shellcheck disable=SC2016 # the $ is the expression's, or the inner shell's

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

check 'it records spans that change CPU, in many packets' \
	ltt record -o some --buffer 16k --mode block --where 'id & 3 == 1 || seq == 6' -- writer requests 600
check_match "a span that matches only by its end is left out, and that is said" \
	'^0 .*left out 2 that matched only by the end.* 0 events' \
	"$(outcome ltt record -o late --where 'status == 500' -- writer requests 8)"
check 'it records under a loss' ltt record -o lossy --buffer 16k --where 'seq & 1 == 0' -- \
	taskset 1 sh -c 'kill -STOP $PPID; writer count 5000; kill -CONT $PPID'
check '... and from a buffer that has wrapped' \
	ltt record -o last --buffer 16k --mode overwrite --where 'seq >= 4990' -- taskset 1 writer count 5000
check_match 'a field that no event has is named' "^0 .*no event has a field 'sequel'" \
	"$(outcome ltt record -o sched --sched --where 'sequel || id == 1' -- writer requests 3)"

check_match '$duration is refused, with the cure' "^125 .*is not known.*'ltt print'" \
	"$(outcome ltt record -o never --where '$duration > 1ms' -- touch ran)"
check_match '... and so is a mistake' '^125 .*column 4' "$(outcome ltt record -o never --where 'id = 1' -- touch ran)"
check '... before anything is done' test ! -e ran -a ! -e never

ltt tail --json --where 'id == 1 || seq == 2 || status == 500 && $duration > 0' -- writer requests 5 >tail.json
keep_traces
tap_done
