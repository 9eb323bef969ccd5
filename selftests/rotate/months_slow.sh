#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A recorder does not grow with the facilities and threads that have come and gone.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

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
	for threads in 1000 10000; do
		churner threads $threads
		sed -n "s/^VmHWM:\s*\([0-9]*\).*/\1/p" /proc/$PPID/status
	done' >usage
{ read -r early && read -r late; } <usage
tap_note "with --where: $early KiB, and ten times as many threads later $late KiB"
check 'so is its memory with --where, as threads come and go' test $((late - early)) -lt 1024
keep_traces
tap_done
