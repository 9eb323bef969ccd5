#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt record` under strain: many events, large ones, and a recorder in trouble.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# record_blocking DIR ARGUMENT...: a busy host may hold the recorder up for seconds.
record_blocking()
{
	ltt record --mode block --wait 10 -o "$@" 2>"$1.log"
}

record_blocking block --buffer 256k -- writer threads 125000 8
check_eq 'block mode records 1,000,000 events of 8 threads' '1000000 0' "$(summary block.log)"
check_match 'some by lane, and some by call while the buffer is nearly full' ' [0-9]{1,2}% by lane$' \
	"$(cat block.log)"
record_blocking block-lanes --buffer 16M -- writer threads 62500 8
check_by_lane 'with room for them all, most come by lane' "$(cat block-lanes.log)"
record_blocking block-calls --buffer 256k --no-lanes -- writer threads 12500 8
check_eq 'or all by call' '100000 0' "$(summary block-calls.log)"

ltt record -o discard --buffer 16k -- writer threads 125000 8 2>discard.log
check_eq 'with a tiny buffer, recorded + lost = 1,000,000' 1000000 \
	"$(summary discard.log | awk '{ print $1 + $2 }')"

# While the recorder is stopped, the writer fills the buffer and loses the rest.
# shellcheck disable=SC2016 # for the inner shell
ltt record -o discard-lanes --buffer 1M -- \
	taskset 1 sh -c 'kill -STOP $PPID; writer count 80000; kill -CONT $PPID' 2>discard-lanes.log
check_by_lane 'lanes fill a buffer that then discards' "$(cat discard-lanes.log)"

ltt record -o shot -- writer die 20001 9 2>shot.log
check_by_lane 'a writer is killed with events in its lane' "$(cat shot.log)"

# A packet is a quarter of this buffer, and the kernel needs about 130 bytes of it.
record_blocking near --buffer 16k -- raw-writer sizes 3940 4100 >near.txt
ltt record -o largest -- raw-writer sizes 65533 65536 >largest.txt

for mode in discard block; do
	# shellcheck disable=SC2016 # for the inner shell
	ltt record -o stalled-$mode --mode $mode --buffer 16k -- \
		sh -c 'kill -STOP $PPID; writer count 20000; kill -CONT $PPID' 2>stalled-$mode.log
	check_eq "writers go on while a recorder in $mode mode stalls" 0 $?
done
check_match 'a loss comes with advice' 'larger --buffer.*--mode block' "$(cat stalled-discard.log)"
check_match 'in block mode too' 'stalled.*longer --wait' "$(cat stalled-block.log)"

# shellcheck disable=SC2016 # for the inner shell
record_blocking waited --buffer 16k -- \
	sh -c 'kill -STOP $PPID; { sleep 3 && kill -CONT $PPID; } & writer count 20000'
check_eq '--wait outlasts a stall that the default does not' '20000 0' "$(summary waited.log)"

converse ltt record -o quiet -- writer echo
hear && say 'a rare event'
check 'a rare event reaches the disk by itself' eventually grep -rq 'a rare event' quiet
kill -KILL $partner
wait $partner
say 'still here'
check_eq 'the program outlives a killed recorder' 'still here' "$heard"
hang_up

has_a_megabyte()
{
	[ "$(du -sk "$1" | cut -f1)" -gt 1024 ]
}

# shellcheck disable=SC2016 # for the inner shell
converse ltt record -o killed --mode block --buffer 64k -- \
	sh -c 'writer count 4000000000 & read -r _; kill $!; writer count 20000; echo finished'
eventually has_a_megabyte killed 2>/dev/null
kill -KILL $partner
wait $partner
status=$?
say 'go on'
check_eq 'so does one that a busy recorder could block' '137 finished' "$status $heard"
hang_up
check 'and the kernel has freed the trace' eventually no_traces

# shellcheck disable=SC2016 # for the inner shell
converse ltt record -o killed-lanes --mode block --buffer 16M -- \
	sh -c 'nice -n 19 writer count 4000000000 & read -r _; kill $!; wait $!; echo $?'
eventually has_a_megabyte killed-lanes 2>/dev/null
share=$(column BY_LANE)
kill -KILL $partner
wait $partner
check_by_lane 'a recorder is killed while events come by lane' "$share"
check 'the kernel frees that trace too' eventually no_traces
say 'go on'
check_eq 'and the writer runs until it is told to end' 143 "$heard"
hang_up

mkdir disk && mount -t tmpfs -o size=300k none disk
# shellcheck disable=SC2016 # for the inner shell
check_match 'a full disk is named' '^125 .*No space left on device' \
	"$(outcome ltt record -o disk/trace --mode block --buffer 64k -- sh -c 'writer count 4000000000 &
		while [ -n "$(ltt status 2>/dev/null)" ]; do sleep 0.1; done; kill $!; touch finished')"
check 'and the program finishes with no trace left' test -e finished
cp -r disk/trace full && umount disk
check_match 'so is a limit on the size of files' '^125 .*File too large' \
	"$(outcome prlimit --fsize=100001 ltt record -o limited --mode block -- writer count 50000)"

# The recorder keeps two rounds of reading, and on one CPU each is at most 12 of churn's.
# shellcheck disable=SC2016 # for the inner shell
record_blocking churn --buffer 32k -- \
	taskset 1 sh -c 'raw-writer churn 100 && grep VmHWM /proc/$PPID/status >peak.txt'
read -r _ peak _ <peak.txt
tap_note "the recorder's peak: $peak KiB"
check 'after 20 MiB of facilities, the recorder has used under 12 MiB' test "$peak" -lt 12288

is_forgotten()
{
	grep -q 'name=test$' "$facilities" && ! grep -q 'name=round0$' "$facilities"
}

facilities=/sys/kernel/debug/ltt/facilities
converse ltt record --mode overwrite --buffer 32k -- \
	taskset 1 sh -c 'raw-writer churn 2 && writer count 5000 && exec writer echo'
hear
check 'in overwrite mode, the kernel can free a facility whose events are gone' \
	eventually is_forgotten
hang_up
keep_traces
tap_done
