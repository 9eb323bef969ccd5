#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Thousands of rotations under load, and a recorder that is killed at every step of one.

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
	taskset 1 writer count 1000000 2>kept.log &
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

# Each round defines 200 KiB of facilities that no later one has.
# shellcheck disable=SC2016 # for the inner shell
record_blocking churn --buffer 32k --rotate-size 4k --keep 2 -- taskset 1 sh -c '
	for rounds in 100 1000; do
		raw-writer churn $rounds
		sed -n "s/^VmHWM:\s*\([0-9]*\).*/\1/p" /proc/$PPID/status
		ls /proc/$PPID/fd | wc -l
	done' >usage
{ read -r early && read -r early_files && read -r late && read -r late_files; } <usage
tap_note "the recorder's peak: $early KiB, and ten times as many facilities later $late KiB"
check "the recorder's memory is flat" test $((late - early)) -lt 2048
check 'so are its descriptors' test $((late_files - early_files)) -lt 10
check_empty 'and the metadata of its folders' find churn -name metadata -size +8k

# shellcheck disable=SC2016 # for the inner shell
record_blocking threads --rotate-size 64k --where 'id & 1' -- sh -c '
	for threads in 3000 30000; do
		churner threads $threads
		sed -n "s/^VmHWM:\s*\([0-9]*\).*/\1/p" /proc/$PPID/status
	done' >usage
{ read -r early && read -r late; } <usage
tap_note "with --where: $early KiB, and ten times as many threads later $late KiB"
check 'so is its memory with --where, as threads come and go' test $((late - early)) -lt 2048

# killed_at N DIR OPTION...: false if the recorder made fewer changes than that
killed_at()
{
	changes=$1
	shift
	KILL_AT=$changes LD_PRELOAD=$LTT_BUILD/selftests/rotate/kill-at.so "$LTT_BUILD/bin/ltt" record \
		--mode block --buffer 16k --rotate-size 4k --keep 2 -o "$@" -- writer die 800 0
	[ $? -eq 137 ]
} 2>/dev/null

mkdir killed forced
count=1
while killed_at $count killed/$count; do
	count=$((count + 1))
done
check "a recorder was killed at each of its changes to the disk" test $count -gt 40
whole=killed/$count count=1
while cp -r $whole forced/$count && killed_at $count forced/$count --force; do
	count=$((count + 1))
done
check 'and so was one that replaced a recording' test $count -gt 50

for folder in killed/* forced/*; do
	rm -rf again && cp -r "$folder" again
	ltt record -o again --force --rotate-size 4k -- true 2>/dev/null
	# With no trace to replace, one that was set aside waits for the next --force.
	rm -rf again/.replaced
	listing again
done | sort -u >after
check_eq '--force clears up whatever they left' 000001 "$(cat after)"
keep_traces
tap_done
