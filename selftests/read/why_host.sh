#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What stats, print and export make of threads' states. states_host.sh tests the states.

# shellcheck source=selftests/read/why_lib.sh
. "$LTT_SRC/selftests/read/why_lib.sh"

raw raw --sched <"$HERE/why.txt"
ltt convert raw -o mc 2>/dev/null
unindexed mc unindexed

check_eq 'a kind of span, and its instances' "$(cat <<'EOF2'
In all:
    41.2 ms  76%  blocked in fsync(7), woken by an interrupt
    8.00 ms  15%  blocked in futex(0x7f3c2000), woken by holder 10/12 in mc:flush id=5 table="users"
    2.65 ms   5%  running
    2.10 ms   4%  waiting for a CPU, behind hog 812
    50.0 us   0%  waiting for a CPU that was idle
Slowest:
  44.0 ms at 14:00:00.001000000  mc 10/11  id=13
    41.2 ms  94%  blocked in fsync(7), woken by an interrupt
    2.10 ms   5%  waiting for a CPU, behind hog 812
     700 us   2%  running
    Steps:
    43.5 ms  99%  mc:store (p50 43.5 ms)
     500 us   1%  in no step
EOF2
)" "$(ltt stats -n 1 mc | sed -n '/^mc:request: /,/^$/p' | sed -n '/^In all/,$p')"
check_eq 'the keys of a wait' \
	'{"call":"futex","arg":"0x7f3c2000","total_ns":8000000,"woken_by":{"kind":"thread","pid":10,"tid":12,"comm":"holder","span":{"name":"mc:flush","fields":{"id":5,"table":"users"}}}} {"total_ns":50000,"task":{"kind":"idle"}}' \
	"$(query 'select(.name == "mc:request") | .slowest[1] | .blocked_in[], .behind[] | tojson' mc | words)"
for trace in raw unindexed; do
	check_prints "$trace gives the same" "$(ltt stats --json mc)" ltt stats --json $trace
done
check_match 'the table of threads' '^mc 10/11 +9.65 ms +2.15 ms +49.2 ms +-$' "$(ltt stats mc)"
check_eq 'a process that a signal ended is named once' \
	'mc 10 was ended by signal 11 (Segmentation fault) at 14:00:00.062000000' \
	"$(ltt stats mc | grep signal)"
check_eq '... and each of its threads has the signal' '11 11' "$(query '.exit.signal // empty' mc | words)"
check_eq 'with no spans, each thread is split' "$(cat <<'EOF2'
mc 10/11: 61.0 ms
    41.2 ms  68%  blocked in fsync(7), woken by an interrupt
    9.65 ms  16%  running
    8.00 ms  13%  blocked in futex(0x7f3c2000), woken by holder 10/12
    2.10 ms   3%  waiting for a CPU, behind hog 812
    50.0 us   0%  waiting for a CPU that was idle
EOF2
)" "$(sed 's/_begin/_x/; s/_end/_y/' "$HERE/why.txt" | sched && ltt stats | sed -n '/^mc 10.11: /,/^$/p')"

request='select(.name == "mc:request") | .slowest[] | select(.fields.id == 14) | parts'
for options in '-e mc:request' '-x linux:*' '--tid 11' '--since 49.5ms' '--until 60ms'; do
	set -f
	# shellcheck disable=SC2086 # a list
	check_eq "$options changes no span's split" \
		'1950000 50000 8000000 0, 8000000 futex(0x7f3c2000) by holder 10/12 in mc:flush {"id":5,"table":"users"}, 50000 behind idle' \
		"$(query "$request" mc $options)"
	set +f
done
check_eq 'the options choose threads, and cut their time' \
	'11: 0 1000000 31600000 0, 31600000 fsync(7) by interrupt, 1000000 behind hog 812/812;' \
	"$(threads mc --since 10ms --until 42.6ms)"
check_eq '... and -p leaves out others' '' "$(threads mc -p 9 2>/dev/null)"
check_lacks '... as the times leave out an exit' signal ltt stats mc --until 60ms

grep -v '!' "$HERE/why.txt" | raw plain
check_lacks 'a trace with no such events has no such keys' 'running_ns|"thread"' ltt stats --json plain
check_lacks '... and no hint, if its steps explain it' --sched ltt stats plain
check_eq '... but otherwise one' 1 "$(ltt stats plain -x mc:store | grep -c -e --sched)"
check_lacks 'one that has them needs none' --sched ltt stats mc -x mc:store
check_eq 'a kind with only ends has no time' '0 0 0 0' \
	"$(query 'select(.name == "mc:store") | parts' mc --since 1ms)"

check_span "the waker's span is the innermost that is still open" \
	'700 0 300 0, 300 futex() by b 1/2 in t:lock {"id":1}' <<'EOF2'
110 1 b/1/2 t:outer_begin
120 1 b/1/2 t:lock_begin id=1
130 1 b/1/2 t:inner_begin
140 1 b/1/2 t:inner_end
200 0 a/1/1 !off_cpu call=202
500 0 a/1/1 !wakeup waker=b/1/2
500 0 a/1/1 !on_cpu
EOF2
check_span '... but none if its end may have been lost' '700 0 300 0, 300 futex() by b 1/2' <<'EOF2'
120 1 b/1/2 t:lock_begin id=1
130 1 lose 1
140 1 b/1/2 t:mark
200 0 a/1/1 !off_cpu call=202
500 0 a/1/1 !wakeup waker=b/1/2
500 0 a/1/1 !on_cpu
EOF2

# waits <LINES: thread a/1/1 in the span t:s, with a wait for each line "NS WAKER OFF_CPU'S WORDS"
waits()
{
	awk 'BEGIN { print at = 1, 0, "a/1/1 t:s_begin" }
		{ ns = $1; waker = $2; $1 = $2 = ""
		  print at, 0, "a/1/1 !off_cpu", $0
		  print at += ns, 0, "a/1/1 !wakeup waker=" waker
		  print at, 0, "a/1/1 !on_cpu" }
		END { print at, 0, "a/1/1 t:s_end" }' | sched
}

# Prints the causes of the slowest span, as the text has them.
causes()
{
	ltt stats | sed -n '/^Slowest/,$s/.*%  //p' | sed 's/, woken by an interrupt//' | paste -sd ';'
}

waits <<'EOF2'
9 interrupt call=3 abi=x86_64
8 interrupt call=3 abi=i386
7 interrupt call=82 abi=arm64
6 interrupt call=240 abi=arm
5 interrupt call=0x40000000 abi=x86_64
EOF2
check_eq "calls have their own machine's names" \
	'blocked in close;blocked in read;blocked in fsync;blocked in futex;blocked in read' "$(causes)"
check_eq '... in print too' 'call=close(3) call=read(3) call=fsync(82) call=futex(240) call=read(1073741824)' \
	"$(ltt print | grep -o ' call=[^ ]*' | tr -d ' ' | words)"
check_match '... but without libseccomp, their numbers' 'blocked in syscall_82,' \
	"$("$LTT_BUILD/selftests/cli/static/ltt" stats)"
waits <<'EOF2'
9 interrupt call=9999
8 interrupt call=1 abi=0x1234
7 interrupt call=2 abi=0
6 interrupt call=-101 abi=i386
EOF2
check_eq 'unknown ones have their numbers' \
	'blocked in syscall_9999;blocked in syscall_1;blocked in syscall_2;blocked in syscall_-101' "$(causes)"
waits <<'EOF2'
9 interrupt call=257 arg=0xffffffffffffff9c
8 interrupt call=295 arg=0xffffff9c abi=i386
7 interrupt call=168 arg=0xffd01000 abi=i386
6 interrupt call=240 arg=0x2a000 abi=arm
5 interrupt call=61 arg=4000000
EOF2
check_eq 'arguments are numbers or addresses' \
	'blocked in openat(-100);blocked in openat(-100);blocked in poll(0xffd01000);blocked in futex(0x2a000);blocked in wait4(4000000)' \
	"$(causes)"
waits <<'EOF2'
9 hidden place=page_fault
8 sh/5/5 reason=stopped
7 interrupt place=kernel
6 interrupt place=unknown
EOF2
check_eq 'the other places' \
	'blocked in a page fault, woken by another task;stopped, woken by sh 5;blocked in the kernel;blocked' \
	"$(causes)"

{
	seq 100 | sed 's/.*/1000 interrupt call=0 arg=&/'
	seq 101 2100 | sed 's/.*/250 interrupt call=74 arg=7\n1 interrupt call=0 arg=&/'
} | waits
check_eq 'many short waits stand out, though longer ones have filled the list' \
	'0 0 602000 0, 500000 fsync(7) by interrupt, 97989 read() by - (rest)' "$(slowest ltt-trace | cut -d , -f 1-3)"
check_eq '... which has a limit' 17 "$(query 'select(.name == "t:s") | .blocked_in | length')"
check_match '... and the text sums up all but six' \
	'^blocked in fsync\(7\);blocked in read, other waits(;blocked in read\([0-9]+\)){4};blocked, other waits$' \
	"$(causes)"

sched <<'EOF2'
100 0 a/1/1 t:s_begin
100 0 a/1/1 !off_cpu call=202
110 0 b/1/2 t:lock_begin id=1
200 0 a/1/1 !wakeup waker=b/1/2
200 0 b/1/2 t:lock_end
200 0 a/1/1 !on_cpu
200 0 a/1/1 !off_cpu call=202
210 0 b/1/2 t:lock_begin id=2
500 0 a/1/1 !wakeup waker=b/1/2
500 0 a/1/1 !on_cpu
500 0 a/1/1 t:s_end
500 0 a/1/1 q:put n=1
600 0 a/1/1 t:hang_begin
700 0 a/1/1 !off_cpu call=0 arg=4
900 0 b/1/2 q:take n=1
EOF2
check_eq "an instance tells its wakers' spans apart" \
	'0 0 400 0, 300 futex() by b 1/2 in t:lock {"id":2}, 100 futex() by b 1/2 in t:lock {"id":1}' "$(slowest ltt-trace)"
check_eq '... and its kind joins them' '0 0 400 0, 400 futex() by b 1/2 in t:lock {}' \
	"$(query 'select(.name == "t:s") | parts')"
check_eq 'an unfinished span shows where it hangs' '100 0 200 0, 200 read(4) by -' \
	"$(query 'select(.name == "t:hang") | .oldest_unfinished[0] | parts')"
check_eq 'a span that ends in another thread is unknown' '0 0 0 400' \
	"$(query 'select(.name == "q:put..q:take") | .slowest[0] | parts' --span q:put,q:take,n)"

sched <<'EOF2'
100 0 \x1b[2J\n/1/2 t:\x1block_begin who='\x1b]0;'
100 0 a/1/1 t:s_begin
100 0 a/1/1 !off_cpu call=202
200 0 a/1/1 !wakeup waker=\x1b[2J\n/1/2
300 0 a/1/1 !on_cpu prev=\"\\\udcff0123456789abc/3/3
300 0 a/1/1 t:s_end
400 0 \x1b[2J\n/1/2 !exit signal=4000000000
EOF2
check_eq 'hostile names stay text' \
	'blocked in futex, woken by \x1b[2J\n 1/2 in t:\x1block who="\x1b]0;";waiting for a CPU, behind "\\xff0123456789ab 3' \
	"$(ltt stats -e t:s | sed -n '/^Slowest/,$s/.*%  //p' | paste -sd ';')"
check_lacks '... everywhere' "$(printf '\033')" sh -c 'ltt stats && ltt stats -e "linux:*"'
check_eq '... and in JSON' '"\u001b[2J\n"' "$(query 'select(.name == "t:s") | .blocked_in[0].woken_by.comm | tojson')"
ltt export --perfetto -o odd.json 2>/dev/null
check '... and on a timeline' jq -e '[.traceEvents[].args.behind // empty] | length == 1' odd.json

# states [OPTION...]: the timeline's slices of states, as "TRACK TIME LENGTH NAME ARGUMENTS"
states()
{
	ltt export --perfetto mc -o - "$@" | jq -r '.traceEvents |
		(map(select(.name == "thread_name") | { key: "\(.tid)", value: .args.name }) | from_entries) as $names |
		map(select(.cat == "linux" and .ph != "i")) | sort_by(.tid, .ts)[] |
		"\($names["\(.tid)"]) \(.ts) \(.dur // .ph) \(.name) \(.args // {} | map(.) | join(""))"' | sed 's/ $//'
}
check_eq 'a timeline has a track of states for each thread, and arrows from wakers' "$(cat <<'EOF2'
mc 11: state 0 400 running 0
mc 11: state 400 41200 blocked in fsync(7) an interrupt
mc 11: state 41600 2100 waiting for a CPU hog 812
mc 11: state 43700 7300 running 0
mc 11: state 51000 8000 blocked in futex(0x7f3c2000) holder 10/12 in mc:flush id=5 table="users"
mc 11: state 59000 f wakeup
mc 11: state 59000 50 waiting for a CPU
mc 11: state 59050 1950 running 0
holder 12: state 49000 12100 running 1
holder 12: state 59000 s wakeup
EOF2
)" "$(states)"
check_eq '... each sorted under its thread' 'mc,mc 11: state,holder,holder 12: state' \
	"$(ltt export --perfetto mc -o - | jq -r '[.traceEvents[] | select(.name | startswith("thread_"))] |
		group_by(.tid) | map(map(.args) | add | select(.sort_index)) | sort_by(.sort_index) |
		map(.name) | join(",")')"
check_eq '... which the options choose and cut' \
	'mc 11: state 55000 4000 blocked in futex(0x7f3c2000) holder 10/12 in mc:flush id=5 table="users"' \
	"$(states --tid 11 --since 55ms --until 59ms)"
check_eq '... and which take the place of the switches' 'linux:exit linux:exit' \
	"$(ltt export --perfetto mc -o - | jq -r '.traceEvents[] | select(.ph == "i") | .name' | words)"

tap_done
