#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Thousands of rotations under load.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

record_blocking sized --buffer 32k --rotate-size 24k -- writer threads 300000 4
record_blocking spans --buffer 16k --rotate-size 4k -- writer requests 14000
record_blocking sifted --buffer 16k --rotate-size 8k --where 'seq >= 5000' -- writer count 20000
ltt record -o sched --sched --buffer 16M --rotate-time 20ms -- writer requests 1000 2>sched.log

# until_there PATH COMMAND...: a script that repeats COMMAND
# shellcheck disable=SC2016 # for the inner shell
until_there='path=$1; shift; until [ -e "$path" ]; do "$@"; echo >>rounds; done'
ltt record -o lossy --buffer 16k --rotate-time 2ms --rotate-size 8k -- \
	sh -c "$until_there" sh lossy/001000 writer threads 50000 2 2>lossy.log
check_eq 'in discard mode, every event is recorded or counted' $(($(wc -l <rounds) * 100000)) \
	"$(summary lossy.log | awk '{ print $1 + $2 }')"

# The recorder is stopped for each look, since a listing is not taken at one moment.
ltt record -o kept --mode block --wait 10 --buffer 16k --rotate-size 16k --keep 4 -- \
	taskset 1 writer count 300000 2>kept.log &
recorder=$!
eventually test -d kept
while ! grep -q keeps kept.log && kill -STOP $recorder; do
	eventually sh -c "! grep -hs '^State:' /proc/$recorder/task/*/status | grep -qv '[TZ] ('"
	listing kept | wc -w
	kill -CONT $recorder
	sleep 0.05
done >looks
wait $recorder
tap_note "$(wc -l <looks) looks"
check_match 'the disk never holds more than --keep and one' '^[45]$' "$(sort -n looks | tail -n 1)"
keep_traces
tap_done
