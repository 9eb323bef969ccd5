#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Flows and counters, in stats and on a timeline. perfetto.sh gives the same trace to Perfetto.
# shellcheck disable=SC2119 # trace needs no option

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# rows TYPE FILTER [OPTION...]
rows()
{
	rows_type=$1 rows_filter=$2
	shift 2
	ltt stats --json "$@" | jq -c "select(.type == \"$rows_type\") | $rows_filter" | words
}

raw ltt-trace <"$HERE/flows.txt"
check_eq 'a job reads as one flow, through three processes' "$(cat <<'EOF'
Flows through web -> python3 -> store: 2 finished
  STEP         PROCESS                     COUNT       P50       P99       MAX     TOTAL
  job:submit   web 10                          2    200 us    200 us    200 us    400 us
    queue:put  web 10                          2         -         -         -         -
  (wait)                                       2    400 us    800 us    800 us   1.20 ms
  job:resize   python3 20                      2   1.00 ms   1.40 ms   1.40 ms   2.40 ms
  (wait)                                       2    100 us   5.00 ms   5.00 ms   5.10 ms
  job:write    store 30                        2    500 us    500 us    500 us   1.00 ms
  whole flow                                   2   2.60 ms   7.50 ms   7.50 ms   10.1 ms
Slowest:
  7.50 ms at 14:00:00.001500000  flow=8
       +0 ns   200 us   3%  job:submit  web 10/10
     +100 us                  queue:put  web 10/10
     +200 us   400 us   5%  (wait)
     +600 us  1.40 ms  19%  job:resize  python3 20/20
    +2.00 ms  5.00 ms  67%  (wait)
    +7.00 ms   500 us   7%  job:write  store 30/32
EOF
)" "$(ltt stats -n 1 | sed -n '/^Flows/,/^$/p')"
check_eq '... and in JSON' \
	'[2,7500000,6300000,[["web",10,0],["web",10,0],["python3",20,1200000],["store",30,5100000]],[8,7]]' \
	"$(rows flow '[.count, .max_ns, .wait.total_ns, [.steps[] | [.comm, .pid, .wait.total_ns]], [.slowest[].flow]]')"
ltt convert ltt-trace -o indexed
unindexed indexed unindexed
check_prints '... from any kind of trace' "$(ltt stats --json)" ltt stats --json unindexed
check_eq "a rule's events are still steps" '[4]' \
	"$(rows flow '[.steps | length]' --span queue:put,job:write_end,flow)"

check_eq 'counters, of which NaN is only counted' '["pool:load",1,1,0.75,0.75,0.75] ["queue:depth",4,0,0,0.75,2]' \
	"$(rows counter '[.name, .count, .nan, .min, .mean, .max]')"
check_match '... in text too' '^pool:load +1 +0.75 +0.75 +0.75  and 1 NaN$' "$(ltt stats)"

# records CONDITION VALUE
records()
{
	ltt export --perfetto -o - | jq -c "[.traceEvents[] | select($1)] | sort_by(.ts)[] | $2" | words
}
check_eq 'a timeline has the samples, and an instant for NaN' '["C",{"value":0.75}] ["i",{"counter":"NaN"}]' \
	"$(records '.name == "pool:load"' '[.ph, .args]')"
check_eq '... an arrow to each step but the first' \
	'["job:submit","X",null] ["queue:put","X",true] ["job:resize","b",true] ["job:write","X",true]' \
	"$(records '.bind_id == "0x1000000000001" and .flow_out' '[.name, .ph, .flow_in]')"
check_eq "... and async steps on their parent's track, unless they overlap" \
	'["job","0"] ["job","1"] ["job","0"] ["job","1"] ["img","4"]' \
	"$(records '.ph == "b"' '[.cat, .id2.local[-1:]]')"

trace <<'EOF'
1 0 a/1/1 c:big counter=18446744073709551615
1 0 a/1/1 c:big counter=18446744073709551613
1 0 a/1/1 c:low counter=-9223372036854775808
1 0 a/1/1 c:low counter=-9223372036854775806
1 0 a/1/1 c:inf counter=inf
1 0 a/1/1 c:inf counter=1
1 0 a/1/1 c:nan counter=nan
1 0 a/1/1 c:two counter=1 more=2
1 0 a/1/1 c:text counter='1'
1 0 a/1/1 c:bool counter=True
1 0 a/1/1 c:bool counter=False
EOF
check_eq 'counters are exact at the limits, and are only numbers that stand alone' "$(cat <<'EOF'
"c:big","count":2,"nan":0,"min":18446744073709551613,"mean":18446744073709551614,"max":18446744073709551615}
"c:bool","count":2,"nan":0,"min":0,"mean":0.5,"max":1}
"c:inf","count":2,"nan":0,"min":1,"mean":"Infinity","max":"Infinity"}
"c:low","count":2,"nan":0,"min":-9223372036854775808,"mean":-9223372036854775807,"max":-9223372036854775806}
"c:nan","count":0,"nan":1,"min":null,"mean":null,"max":null}
EOF
)" "$(ltt stats --json | sed -n 's/^{"type":"counter","name"://p')"

steps='[.slowest[0].steps[] | "\(.name[2:]) \(.depth) \(.wait_ns)"] | join(", ")'
trace <<'EOF'
0 0 client/1/1 t:call_begin flow='a'
10 0 client/1/1 t:pack_begin flow='a'
20 0 client/1/1 t:pack_end
25 0 client/1/1 t:send flow='a'
100 0 server/2/2 t:serve_begin flow='a'
200 0 server/2/2 t:serve_end
230 0 client/1/1 t:got flow='a'
300 0 client/1/1 t:call_end
EOF
check_eq 'a span around the whole hides no wait, and its own work is none' \
	'"call 0 null, pack 1 null, send 1 null, serve 1 75, got 1 30"' "$(rows flow "$steps")"

trace <<'EOF'
0 0 a/1/1 t:split flow=1
10 0 w/2/2 t:part_begin flow=1
20 0 w/3/3 t:part_begin flow=1
30 0 w/3/3 t:part_end
80 0 a/1/1 t:join_begin flow=1
90 0 w/2/2 t:part_end
100 0 a/1/1 t:join_end
200 0 a/1/1 t:split flow=2
210 0 w/2/2 t:part_begin flow=2
220 0 w/2/2 t:part_end
230 0 a/1/1 t:join_begin flow=2
240 0 a/1/1 t:join_end
300 0 a/1/1 t:split flow=3
300 0 a/1/1 t:split flow=None
EOF
check_eq 'parallel steps are side by side, and overlap is no wait' \
	'"split 0 null, part 0 10, part 0 null, join 0 0" "split 0 null"' "$(rows flow "$steps")"
check_eq '... and any number of them make one way, as a flow of one step does' \
	'[2,[[1,2],[null,3],[1,2]]] [1,[[1,1]]]' "$(rows flow '[.count, [.steps[] | [.pid, .count]]]')"

printf '%s\n' '0 0 a/1/1 t:task_begin span_id=1 flow=1' '1 0 a/1/1 t:task_begin span_id=2 flow=1' \
	'2 0 a/1/1 t:task_end span_id=2' '3 0 a/1/1 t:task_end span_id=1' | trace
check_eq "... also if they are one thread's tasks" '"task 0 null, task 0 null"' "$(rows flow "$steps")"

trace <<'EOF'
0 0 a/1/1 t:put flow=1
10 0 a/1/1 t:put flow=2
20 0 a/1/2 t:job_begin flow=1
30 0 a/1/2 t:job_end
40 0 lose 3
50 0 a/1/2 t:job_begin flow=2
90 0 a/1/2 t:job_end
100 0 a/1/1 t:put flow=3
110 0 a/1/2 t:job_begin flow=3
EOF
check_eq 'flows are marked across a loss, and have no time if unfinished' '[2,1,1,110,[[2,true],[1,false]]]' \
	"$(rows flow '[.count, .unfinished, .lossy, .total_ns, [.slowest[] | [.flow, .lossy]]]')"

seq 1005 | sed 's|.*|& 0 a/1/1 t:tick flow=1|' | trace
check_eq 'a very long flow keeps its length' '[1004,5,1000,100,905]' \
	"$(rows flow '[.max_ns, .omitted_steps, .steps[0].count, (.slowest[0] | (.steps | length), .omitted_steps)]')"
check_fails '... and what is left out is said' 0 'leave out 5 steps' ltt stats
seq 34 | sed 's|.*|& 0 a/1/1 t:kind& flow=1|' | trace
check_fails '... as for too many kinds of step' 0 'leave out 2 steps' ltt stats
seq 260 | sed 's|.*|& 0 a/1/1 t:way& flow=&|' | trace
check_fails 'too many ways are said' 0 'more than 256 ways, so 4 on further' ltt stats
check_eq '... and count together' 4 "$(rows flow 'select(.steps == []).count')"

# Values of 50,000 bytes fill the memory for flows with few events.
awk 'BEGIN {
	print "0 0 a/1/1 t:long_begin flow=0"
	for (i = 1; i <= 2200; i++)
		printf "%d 0 a/1/1 t:job flow=\"%050000d\"\n", i * 1000, i
	print "9000000 0 a/1/1 t:long_end"
}' | trace
/usr/bin/time -f %M -o peak ltt stats --json >stdout 2>stderr
check 'memory does not grow with flows' test "$(cat peak)" -lt $((90 * 1024))
check_eq '... which are all counted, and kept while a span is open' '[2200,0] [1,9000000]' \
	"$(jq -c 'select(.type == "flow") | [.count, .max_ns]' stdout | words)"
check_match '... and the limit is said, with its effect' 'too many flows.* waited 1\.3. ms or more' "$(cat stderr)"

tap_done
