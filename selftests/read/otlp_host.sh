#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt export --otlp, as OpenTelemetry's protobuf classes read it. otlp_flows_host.sh has the flows.
# shellcheck disable=SC2119 # trace needs no option

# shellcheck source=selftests/read/otlp_lib.sh
. "$LTT_SRC/selftests/read/otlp_lib.sh"

ctf ltt-trace <"$HERE/timeline.txt"
check 'the classes parse the export' export_spans
check_eq 'names, times and parents are those of the trace' "$(words <<'END'
["http:request",1000001000,1000009000,0,null]
["db:query",1000002001,1000005500,0,0]
["x:first",1000011000,1000013000,1,null]
["x:second",1000012000,1000015000,1,2]
["db:query",1000016000,1000016000,2,null]
["http:request",9000000000,9000000007,2,4]
END
)" "$(spans '[.name, .begin, .end, .trace, .parent]')"
check_eq 'the process and its host are the resource' \
	'{"service.name":"cron","process.pid":20,"host.name":"alpha"}' \
	"$(spans 'select(.name == "x:first").resource')"
check_eq 'the thread and the fields are attributes, and a mark is an event' \
	'[{"thread.id":11,"thread.name":"worker","rows":2},[["q:put",1000003000,{"job":1}]]]' \
	"$(spans 'select(.begin == 1000002001) | [.attributes, .events]')"
check_eq 'spans that are unfinished, or near a loss, say so' '[true,true] [true,null]' \
	"$(spans '.attributes | select(."ltt.unfinished") | [."ltt.unfinished", ."ltt.lossy"]')"
check_match 'events outside spans are counted, as losses and the rest are' \
	'left out 3 events outside any span.*lost events at 1 point.*wrote 11 events to out.jsonl' \
	"$(words <stderr)"
check_fails '... also for standard output' 0 'left out 3 events' ltt export --otlp -o -
export_spans --span q:put,q:take,job
check_eq 'a rule makes spans too' '[1000003000,1000010000,1]' \
	"$(spans 'select(.name == "q:put..q:take") | [.begin, .end, .parent]')"

# refused NAME PATTERN SED: the parser notices what that does to the export
refused()
{
	sed "$3" out.jsonl >spoilt.jsonl
	check_fails "the parser refuses $1" 1 "$2" parse spoilt.jsonl
}
refused 'an unknown member' 'no field named "kinds"' 's/"kind"/"kinds"/'
refused 'an id in base64' 'not hex' 's/"spanId":"[^"]*"/"spanId":"AQIDBAUGBwg="/'
refused 'a missing parent' 'not in its trace' 's/"parentSpanId":"[^"]*"/"parentSpanId":"0000000000000001"/'

raw raw <"$HERE/timeline.txt"
unindexed ltt-trace unindexed
for kind in raw unindexed; do
	check_prints "a trace that is $kind gives the same bytes" "$(ltt export --otlp -o - 2>stderr)" \
		ltt export --otlp $kind -o - 2>stderr
done

# ids OPTION...: the ids in an export, each once
ids()
{
	ltt export --otlp -o - "$@" 2>stderr | grep -Eo '"(trace|span)Id":"[^"]*"' | sort -u
}
raw beta --host beta <"$HERE/timeline.txt"
raw later --step 1 <"$HERE/timeline.txt"
check_eq 'no id is that of another host or recording' 27 \
	"$({ ids raw && ids beta && ids later; } | sort -u | wc -l)"
check_eq "a choice of events keeps a span's ids" '3 9' \
	"$(ids -p 20 | wc -l) $({ ids -p 20 && ids; } | sort -u | wc -l)"
export_spans raw beta
check_eq 'one pid on two hosts is two resources' '"alpha" "beta"' \
	"$(spans 'select(.name == "x:first").resource."host.name"' | tr ' ' '\n' | sort | words)"

printf '5 0 a/1/1 t:same_%s\n' begin end begin begin end end | trace
export_spans
check_eq 'spans that are alike, in one nanosecond, have their own ids' 3 "$(jq length spans.json)"
printf '%s 0 a/1/1 t:%s\n' 1 outer_begin 1 inner_begin 2 leaf_begin 3 leaf_end 4 inner_end 5 outer_end | trace
export_spans
check_eq 'spans that begin together nest' 'outer 0, inner 0 <outer, leaf 0 <inner' "$(tree)"

trace <<'END'
1 0 sh/1/1 t:rpc_begin span_id=1 span_name='Get'
2 0 sh/1/2 t:read_begin span_id=2 parent_span_id=1
3 0 sh/1/2 t:note span_id=2
4 0 sh/1/1 t:rpc_end span_id=1
5 0 sh/1/2 t:read_end span_id=2
6 0 exec/1/1 t:new_begin
7 0 exec/1/1 t:stray_end
8 0 exec/1/1 t:depth counter=3
9 0 exec/1/1 t:new_end
10 0 exec/1/1 t:txn_begin
11 0 exec/1/1 t:txn_commit
END
export_spans
check_eq 'an async span keeps a parent that it outlives' 'rpc Get 0, read 0 <rpc Get, new 1, txn_begin 2' "$(tree)"
check_eq 'its marks, a lone end and a counter are events' '[] ["t:note"] ["t:stray_end","t:depth"] ["t:txn_commit"]' \
	"$(spans '[.events[][0]]')"
check_eq 'an exec makes another service' '"sh" "sh" "exec" "exec"' "$(spans '.resource."service.name"')"
check_eq 'what only looks like a beginning is a mark' '[10,true,null]' \
	"$(spans 'select(.begin == 10) | [.end, .attributes["ltt.mark", "ltt.unfinished"]]')"

fields='.attributes | del(."thread.id", ."thread.name")'
trace <<'END'
1 0 a/1/1 t:a_begin max=18446744073709551615 top=9223372036854775807 min=-9223372036854775808
1 0 a/1/1 t:a_end yes=True nothing=None list=[1,-2] none=[]
2 0 a/1/1 t:b_begin nan=nan high=inf low=-inf sum=0.30000000000000004
2 0 a/1/1 t:b_end b0=b'' b1=b'\xff' b2=b'\xfb\xf0' b4=b'\0\x80hi'
3 0 a/1/1 t:c_begin text='"\\\n\x1b\u20ac\udcff'
3 0 a/1/1 t:c_end
4 0 a/1/1 t:d_begin id=7 state='new' gone=None
4 0 a/1/1 t:d_end id:B=7 state='done' gone='null'
END
export_spans
check_eq 'values keep their types, and what int64 cannot hold is text' "$(words <<'END'
{"max":"18446744073709551615","top":{"int":"9223372036854775807"},"min":{"int":"-9223372036854775808"},"yes":true,"nothing":null,"list":[1,-2],"none":[]}
{"nan":{"double":"nan"},"high":{"double":"inf"},"low":{"double":"-inf"},"sum":0.30000000000000004,"b0":{"bytes":""},"b1":{"bytes":"ff"},"b2":{"bytes":"fbf0"},"b4":{"bytes":"00806869"}}
{"text":"\"\\\n\u001b€�"}
END
)" "$(spans "select(.begin < 4) | $fields")"
check_eq "an end's field is there once if it repeats, and has a prefix if it differs" \
	'{"id":7,"state":"new","gone":null,"ltt.end.state":"done","ltt.end.gone":"null"}' \
	"$(spans "select(.begin == 4) | $fields")"

raw why --sched <"$HERE/why.txt"
export_spans why
check_eq "the scheduler's times are attributes" '[700000,2100000,41200000,0,"blocked in fsync(7)"]' \
	"$(spans '.attributes | select(.id == 13) | [.["ltt." + ("running", "runnable", "blocked", "unknown") + "_ns", "ltt.main_wait"]]')"
check_match '... in place of its switches' "left out 6 events of threads' switches" "$(cat stderr)"

"$HERE/foreign_trace.py" nested nested
check "the classes parse another tracer's spans" export_spans nested
check_eq '... with enums, structs and no process' '[{"service.name":"unknown_service"},"BUSY",3,{"x":4,"y":[5,6]}]' \
	"$(spans '[.resource, .attributes["known", "unknown", "point"]]')"
check_match '... and text for what is nested too deeply' '^(\{"in":){16}"(\{in=){24}7' "$(spans .attributes.deep)"
check_match '... and a clock that counts from boot is pointed out' 'lacks the time of day.* 1 span' "$(cat stderr)"
"$HERE/foreign_trace.py" no-clock no-clock
export_spans no-clock
check_match 'a trace with no clock gives an empty file' '^0 .*no clock.*left out 2 events.*wrote 0 events' \
	"$(wc -c <out.jsonl) $(words <stderr)"

long=$(printf %060000d 0)
{
	echo "1 0 a/1/1 t:wide_begin $(seq -f a%g=1 150 | words)"
	echo "2 0 a/1/1 t:wide_end $(seq -f b%g=1 150 | words)"
	for time in 3 4 5; do
		echo "$time 0 a/1/1 t:big_begin text='$long'"
		yes "$time 0 a/1/1 t:dump text='$long'" | head -6
		echo "$time 0 a/1/1 t:big_end controls='$(echo "$long" | tr 0 '\1')' after=1"
	done
} | trace
check 'large spans are in lines of a bounded size' export_spans
check_eq '... and count what they dropped' '[256,46,0,0] [4,1,4,2] [4,1,4,2] [4,1,4,2]' \
	"$(spans '[(.attributes | length), .dropped_attributes, (.events | length), .dropped_events]')"
check_match '... as the message does' 'left out 6 events from spans.*left out 49 fields' "$(words <stderr)"

echo '0 0 a/1/1 t:main_begin' | raw main
seq 1000 | sed 's|.*|& 0 a/1/1 t:tick n=&|' | raw ticks --repeat 1000 --start 1
export_spans main ticks
check_eq 'a span with a million marks keeps the first' '[1000,{"n":1000},999000]' \
	"$(spans '[(.events | length), .events[-1][2], .dropped_events]')"

seq 1000 | awk '{ print $1 * 2, "0 a/1/1 t:job_begin"; print $1 * 2 + 1, "0 a/1/1 t:job_end" }' |
	raw jobs --repeat 300 --start 1
check_eq 'all the spans inside a long one have it as their parent' 300000 \
	"$(/usr/bin/time -f %M -o peak ltt export --otlp main jobs -o - |
		grep -o '"parentSpanId":"[^"]*"' | uniq -c | awk '{ print $1 }')"
check '... and memory does not grow with them' test "$(cat peak)" -lt $((24 * 1024))

"$HERE/big_trace.sh" big 10000 1 2>stderr
export_spans big
check 'a busy server takes several lines' test "$(wc -l <out.jsonl)" -gt 2
check_eq '... with the lengths that babeltrace2 reads' "4000 $(span_lengths big | cksum)" \
	"$(jq length spans.json) $(jq -r '.[] | "\(.name) \(.end - .begin)"' spans.json | sort | cksum)"

tap_done
