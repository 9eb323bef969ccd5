#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt stats, on traces whose times are known.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# Request N takes N microseconds, but 77 takes 5 ms, nearly all of it in a query's lock.
{
	for id in $(seq 200); do
		start=$((id * 10000000))
		echo "$start 0 web/10/11 http:request_begin id=$id"
		[ "$id" -ne 77 ] || cat <<-EOF2
			$((start + 100000)) 0 web/10/11 db:query_begin table='users'
			$((start + 200000)) 0 web/10/11 db:query_end
			$((start + 200000)) 0 web/10/11 db:query_begin table='orders'
			$((start + 300000)) 0 web/10/11 db:lock_begin
			$((start + 4300000)) 0 web/10/11 db:lock_end
			$((start + 4700000)) 0 web/10/11 db:query_end rows=3
		EOF2
		echo "$((start + (id == 77 ? 5000000 : id * 1000))) 0 web/10/11 http:request_end"
	done
	echo "2010000000 1 cron/20/20 job:run name='abc'"
} | ctf ltt-trace

check_eq 'totals' '[407,203.5,1625,0]' \
	"$(ltt stats --json | jq -c 'select(.type == "total") | [.count, .per_second, .bytes, .lost_events]')"
check_eq 'count, rate and bytes of an event' '[200,100,1600]' \
	"$(ltt stats --json | jq -c 'select(.event == "request_begin") | [.count, .per_second, .bytes]')"
check_eq '... and of each process, the busiest first' '["web",10,406,203,1621] ["cron",20,1,0.5,4]' \
	"$(ltt stats --json | jq -c 'select(.type == "process") | [.comm, .pid, .count, .per_second, .bytes]' | words)"
check_eq 'count, min, p50, p99, max and total' '[200,1000,101000,199000,5000000,25023000]' \
	"$(span http:request '[.count, .min_ns, .p50_ns, .p99_ns, .max_ns, .total_ns]')"
check_eq 'the slowest, in order' '[77,200,199,198]' "$(span http:request '[.slowest[].fields.id]' -n 4)"
check_eq 'the steps of the slowest' '[[{"name":"db:query","count":2,"total_ns":4600000}],"orders","db:lock"]' \
	"$(span http:request '.slowest[0] | [.steps, .longest_step.fields.table, .longest_step.longest_step.name]')"
check_eq 'a time range' 10 "$(span http:request .count --since 1s --until 1.099s)"

check_eq 'the histogram, and the slowest with its steps' "$(cat <<'EOF2'
http:request: 200 finished
  1.00 us - 2.00 us           1  #
  2.00 us - 5.00 us           3  ##
  5.00 us - 10.0 us           5  ##
  10.0 us - 20.0 us          10  ####
  20.0 us - 50.0 us          30  ############
  50.0 us -  100 us          49  ####################
   100 us -  200 us         100  ########################################
   200 us -  500 us           1  #
   500 us - 1.00 ms           0
  1.00 ms - 2.00 ms           0
  2.00 ms - 5.00 ms           0
  5.00 ms - 10.0 ms           1  #
Slowest:
  5.00 ms at 14:00:00.770000000  web 10/11  id=77
    4.60 ms  92%  db:query (p50 100 us) 2 times, the longest 4.50 ms  table="orders"  -> rows=3
      4.00 ms  89%  db:lock (p50 4.00 ms)
       500 us  11%  in no step
     400 us   8%  in no step
EOF2
)" "$(ltt stats -n 1 | sed -n '/^http:request: /,/^$/p')"
check_match 'the table of spans' '^http:request +200 +101 us +199 us +5.00 ms +25.0 ms +20.4 ms$' "$(ltt stats)"
check_match 'the table of events' '^http:request_begin +200 +100 +1.6 KiB$' "$(ltt stats)"
check_match 'bars are blocks in UTF-8' '100  (█){40}$' "$(LC_ALL=C.UTF-8 ltt stats)"
check_match 'with -n 0 it ends with a histogram' '^  5.00 ms - 10.0 ms +1  #$' \
	"$(ltt stats -n 0 -e 'http:*' | tail -n 1)"

ctf threads <<'EOF2'
100 0 a/1/1 s:work_end
200 0 a/1/1 s:work_begin n=1
210 1 a/1/2 s:work_begin n=2
220 0 a/1/1 s:work_begin n=3
250 1 a/1/1 s:work_end
300 1 a/1/1 s:work_end
900 0 a/1/2 s:work_end
950 0 a/1/2 s:work_begin n=4
960 0 a/1/2 s:hang_begin
EOF2
check_eq 'spans pair within a thread, across CPUs and when recursive' '[[2,690],[1,100],[3,30]]' \
	"$(span s:work '[.slowest[] | [.fields.n, .duration_ns]]' threads)"
check_eq 'halves are counted, and kept out of the times' '[3,1,1,4,null]' \
	"$(span s:work '[.count, .unfinished, .unbegun, (.oldest_unfinished[0] | .fields.n, .duration_ns)]' threads)"
check_match '... in text too' '^s:work: 3 finished, 1 unfinished, 1 with no beginning .* began at 14:00:00.000000950  a 1/2  n=4' \
	"$(ltt stats threads | grep -E '^s:work:|n=4' | words)"
check_eq 'a span that never finished has no percentiles' '[0,1,null]' \
	"$(span s:hang '[.count, .unfinished, .p50_ns]' threads)"

printf '%s\n' '1 0 a/1/1 s:old_end' '2 0 a/1/2 s:old_end' | ctf wrapped
check_eq 'ends are counted even if their name never began' '[0,0,2,null,[]]' \
	"$(span s:old '[.count, .unfinished, .unbegun, .p50_ns, .histogram]' wrapped)"
check_eq '... in text too' 's:old: 0 finished, 2 with no beginning' "$(ltt stats wrapped | tail -n 1)"

ctf queue <<'EOF2'
100 0 a/1/1 q:put id=1
110 0 a/1/1 q:put id=2
120 0 b/5/5 q:put id=1
130 0 b/5/5 q:put id=3
200 0 a/1/2 q:take id=1
320 0 b/5/6 q:take id=1
410 0 a/1/1 q:take id=2
530 0 c/9/9 q:take id=3
600 0 a/1/1 q:job_begin key='x'
650 0 a/1/2 q:job_end key='x'
EOF2
check_eq '--span by a field prefers its own process, and crosses to others' \
	'[[5,3,400],[1,2,300],[5,1,200],[1,1,100]]' \
	"$(span q:put..q:take '[.slowest[] | [.pid, .fields.id, .duration_ns]]' --span q:put,q:take,id -n 9 queue)"
check_eq '--span by thread' '[1,300,3,3]' \
	"$(span q:put..q:take '[.count, .max_ns, .unfinished, .unbegun]' --span q:put,q:take queue)"
check_eq '--span replaces the pairing of _begin and _end' '[1,50,0]' \
	"$(span q:job '[.count, .max_ns, .unfinished]' --span q:job_begin,q:job_end,key queue)"
check_match '... which it suggests when the halves never meet' \
	'^q:job: 0 finished, 1 unfinished, 1 with no beginning If .* --span BEGIN,END,FIELD' \
	"$(ltt stats queue | grep -A1 '^q:job:' | words)"
check_fails 'an unknown event is named' 0 "no event 'q:tak'" ltt stats --span q:put,q:tak queue
check_fails 'an unknown field is named' 0 "8 events .* no field 'di'" ltt stats --span q:put,q:take,di queue
check_fails 'half a --span is a usage error' 2 'BEGIN,END' ltt stats --span q:put queue

for time in 0 995000 2000000 3001234 4020000; do
	echo "$time 0 robot/1/1 loop:tick"
done | ctf ticks
check_eq 'an event paired with itself gives its period, in even rows' \
	'[4,1000000,1018766,[[990000,1],[1000000,2],[1010000,1]]]' \
	"$(span loop:tick..loop:tick '[.count, .p50_ns, .max_ns, [.histogram[] | [.from_ns, .count]]]' \
		--span loop:tick,loop:tick ticks)"
check_match 'with no spans it says how to get some' '^No spans.*--span' "$(ltt stats ticks)"

ctf lossy <<'EOF2'
100 0 a/1/1 s:work_begin
200 0 lose 2
900 0 a/1/1 s:work_end
1000 0 a/1/1 s:work_begin
1100 0 a/1/1 s:work_end
EOF2
check_match 'losses are counted' '^2 events were lost' "$(ltt stats lossy)"
check_eq 'a span across a loss is marked' '[1,[true,false]]' \
	"$(span s:work '[.lossy, [.slowest[].lossy]]' lossy)"

ctf recursive <<'EOF2'
0 0 a/1/1 f:fib_begin n=3
100 0 a/1/1 f:fib_begin n=2
200 0 a/1/1 f:add_begin
300 0 a/1/1 f:fib_begin n=1
400 0 a/1/1 f:fib_end
500 0 a/1/1 f:add_end
900 0 a/1/1 f:fib_end
1000 0 a/1/1 f:fib_end
2000 0 a/1/1 f:fib_begin n=9
2100 0 a/1/1 f:fib_begin n=8
2150 0 a/1/1 f:fib_end
EOF2
check_eq 'a span inside its own kind counts once, even through another or in an unfinished one' \
	'[4,1050,850]' "$(span f:fib '[.count, .total_ns, .self_ns]' recursive)"
check_eq '... and self times add up to the time in spans' 1050 \
	"$(ltt stats --json recursive | jq -s 'map(select(.type == "span").self_ns) | add')"
check_eq '... as an instance has its own' '[[1000,200],[800,500]]' \
	"$(span f:fib '[.slowest[] | [.duration_ns, .self_ns]]' -n 2 recursive)"

ctf lookalikes <<'EOF2'
100 0 a/1/1 web:request_begin
200 0 a/1/1 gc:sweep_start
300 0 a/1/1 gc:sweep_end
400 0 a/1/1 db:tx_begin id=1
500 0 a/1/1 db:query_begin
600 0 a/1/1 db:query_end
700 0 a/1/1 db:tx_commit
750 0 a/1/1 io:wanted
800 0 a/1/1 io:read_end
900 0 a/1/1 web:request_end
EOF2
span_names()
{
	ltt stats --json "$@" | jq -r 'select(.type == "span").name' | sort | words
}
check_eq 'X_start with X_end is no span, nor X_begin with X_commit' 'db:query io:read web:request' \
	"$(span_names lookalikes)"
check_eq '... nor is the half that --span pairs with something else' \
	'db:query gc:sweep_start..gc:sweep_end io:wanted..io:read_end web:request' \
	"$(span_names --span gc:sweep_start,gc:sweep_end --span 'io:wanted, io:read_end' lookalikes)"
check_eq '... and it hides no step of the span around it' '[["db:query"],700]' \
	"$(span web:request '.slowest[0] | [[.steps[].name], .self_ns]' lookalikes)"
check_eq '... and is an instant on a timeline' '["i",{"id":1}]' \
	"$(ltt export --perfetto lookalikes -o - |
		jq -c '.traceEvents[] | select(.name | startswith("db:tx")) | select(.name == "db:tx_begin" or .dur) | [.ph, .args]')"

printf '%s\n' '1 0 io-1@pool/7/8 pool:job' '2 1 io-2@pool/7/9 pool:job' | raw pool.raw
ltt convert pool.raw -o pool
unindexed pool pool.unindexed
for trace in pool.raw pool pool.unindexed; do
	check_eq "a process has its own name, though only named threads write: $trace" 'pool pool' "$({
		ltt stats --json $trace | jq -r 'select(.type == "process").comm'
		ltt export --perfetto $trace -o - | jq -r '.traceEvents[] | select(.name == "process_name").args.name'
	} | words)"
done
check_agrees 'threads that are not named as their process is' pool

for step in $(seq 40) 1 40; do
	printf '%s\n' "1 0 a/1/1 s:${step}_begin" "1 0 a/1/1 s:${step}_end"
done | { echo '0 0 a/1/1 s:all_begin' && cat && echo '2 0 a/1/1 s:all_end'; } | ctf steps
check_eq 'a span with many kinds of step has each once' '[40,["s:1","s:40"]]' \
	"$(span s:all '.slowest[0].steps | [length, [.[] | select(.count == 2).name]]' steps)"

tap_done
