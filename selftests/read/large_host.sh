#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Traces that are too large to hold: memory, progress, and readers that leave early.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# check_small NAME COMMAND...: it succeeds in 100 MiB, and leaves its output in "stdout"
check_small()
{
	small_name=$1
	shift
	/usr/bin/time -f %M -o peak "$@" >stdout 2>stderr
	small_status=$? small_peak=$(tail -n 1 peak)
	tap_note "exit status $small_status, peak $small_peak KiB"
	tap_result $((small_status || ${small_peak:?} >= 100 * 1024)) "$small_name"
}

# libbabeltrace2 would keep all of these 32 streams of 5 MiB resident.
text=$(printf '%060000d' 0)
for cpu in $(seq 0 31); do
	echo "$cpu $cpu a/1/1 big:text text='$text'"
done | ctf wide --repeat 90
check_small 'memory does not grow with the number of CPUs' ltt stats wide
check_match '... and every event is counted' '^2,880 events' "$(cat stdout)"
rm wide/.ltt-index
check_small '... nor through libbabeltrace2' ltt stats wide
check_match '... which counts them too' '^2,880 events' "$(cat stdout)"
rm -r wide

for id in $(seq 1000); do
	echo "$id 0 a/1/1 never:ends_begin id=$id"
done | ctf open --repeat 600
check_small 'nor with spans that never end' ltt stats open
check_match '... which are all counted' '^never:ends: 0 finished, 600,000 unfinished' "$(cat stdout)"
check_match '... and explained' 'too many spans were open' "$(cat stderr)"

# Two threads wake each other from inside their spans, which must not keep each other alive.
for id in $(seq 1000); do
	me=a/1/$((1 + id % 2)) other=a/1/$((2 - id % 2))
	printf "$id 0 %s\n" "$me !on_cpu" "$me t:turn_end" "$me t:turn_begin text='$(printf %0200d "$id")'" \
		"$other !wakeup waker=$me" "$me !off_cpu call=202 arg=$id"
done | raw turns --sched --repeat 400
check_small 'nor with waits that lead from span to span' ltt stats turns
check_match '... which are all counted' '^t:turn: 399,998 finished' "$(cat stdout)"
check_match '... and explained' 'blocked in futex.*, woken by a 1/2 in t:turn' "$(cat stdout)"
rm -r turns

"$HERE/many_names.sh" names 30000
check_small 'nor by much with 30,000 names of spans' ltt stats --json names
check_eq '... which are all listed' 30001 "$(grep -c '^{"type":"span"' stdout)"
rm -r names

KEEP_RAW=1 "$HERE/big_trace.sh" ltt-trace 300000 2
check_eq 'a long trace comes out whole' 300000 "$(ltt print | wc -l)"

# bytes_read TRACE: what print reads of it for its last hundredth
bytes_read()
{
	strace -o calls -e read,pread64 ltt print --since 124.6s "$1" >/dev/null &&
		awk '{ sum += $NF } END { print sum }' calls
}
unindexed ltt-trace unindexed
ltt print --since 124.6s unindexed >expected.txt
for trace in ltt-trace ltt-trace.raw; do
	check "--since reads under a third of $trace" \
		test "$(bytes_read $trace)" -lt $(($(cat $trace/cpu* | wc -c) / 3))
	check_prints '... and misses nothing' "$(cat expected.txt)" ltt print --since 124.6s $trace
done
check_match '... of some thousands' '^[0-9]{4}$' "$(wc -l <expected.txt)"

# quits COMMAND: the status and stderr of a command whose reader takes one line
quits()
{
	{ sh -c "$1" 2>stderr; echo $? >status; } | head -n 1 >/dev/null
	cat status stderr
}
check_eq '| head ends print, quietly' 141 "$(quits 'ltt print')"
check_eq '... also if SIGPIPE was ignored' 141 "$(quits "trap '' PIPE; ltt print --json")"
check_eq '... and export' 141 "$(quits 'ltt export --perfetto -o -')"

# With nothing more to write, only watching the pipe shows that its reader has gone.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-
ltt print -p 1 >&4 2>stderr
check_eq '... and a search that finds nothing more' 141 "$?$(cat stderr)"
exec 4>&-

# Work that waits 0.6 s for its trace is long on any machine.
cat >stall.sh <<'EOF2'
strace -o /dev/null -P "$PWD/ltt-trace/cpu0" -e inject=pread64:delay_exit=600000:when=1 "$@" >stdout
EOF2
for command in print stats 'export --perfetto -o out.json'; do
	check_match "long work shows progress on a terminal: $command" 'read [0-9,]+ events, [0-9]+%' \
		"$(on_terminal "sh stall.sh ltt $command")"
done
check_empty '... and not elsewhere' sh -c 'sh stall.sh ltt stats 2>&1'

tap_done
