#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt export --otlp: which trace and which parent the steps of flows get.
# shellcheck disable=SC2119 # trace needs no option

# shellcheck source=selftests/read/otlp_lib.sh
. "$LTT_SRC/selftests/read/otlp_lib.sh"

# check_tree NAME EXPECTED STEP...: a STEP is "THREAD EVENT [FIELD...]", and comes after the last
check_tree()
{
	tree_name=$1 tree_expected=$2
	shift 2
	printf '%s\n' "$@" | awk '{ $1 = "a/1/" $1; $2 = "t:" $2; print NR, 0, $0 }' | trace
	export_spans
	check_eq "$tree_name" "$tree_expected" "$(tree)"
}

raw jobs <"$HERE/flows.txt"
export_spans jobs
check_eq 'each flow is one trace, through three processes' "$(words <<'END'
[0,"web","job:submit",null,["queue:put","queue:depth"]]
[1,"web","job:submit",null,["queue:put","queue:depth"]]
[0,"python3","job:resize",0,[]]
[1,"python3","job:resize",1,[]]
[0,"python3","img:load",2,[]]
[1,"python3","img:load",3,[]]
[1,"python3","img:load",3,[]]
[0,"store","job:write",0,[]]
[1,"store","job:write",1,[]]
END
)" "$(spans '[.trace, .resource."service.name", .name, .parent, [.events[][0]]]')"

raw again --step 1000000000 <"$HERE/flows.txt"
check_eq "another recording's flows have other traces, though the values are the same" 4 \
	"$(for folder in jobs again; do ltt export --otlp $folder -o - 2>stderr; done |
		grep -o '"traceId":"[^"]*"' | sort -u | wc -l)"
echo '1 0 a/1/1 t:send flow=7' | raw alpha
echo "2 0 a/1/1 t:receive flow='7'" | raw beta --host beta
export_spans alpha beta
check_eq 'marks outside spans are spans in their flow, across hosts' 'send 0, receive 0 <send' "$(tree)"
check_match '... and are not left out' '^ltt export: wrote 2 events' "$(words <stderr)"

check_tree 'a flow goes on in the trace of the span around its first step' 'request 0, job 0 <request' \
	'1 request_begin' '1 put flow=1' '1 request_end' '2 job_begin flow=1' '2 job_end'
check_tree '... but the next flow from there has its own, and a link' \
	'loop 0, a 0 <loop, b 1 ~loop, put 2 ~loop, job 2 <put' \
	'1 loop_begin' '1 a_begin flow=1' '1 a_end' '1 b_begin flow=2' '1 b_end' '1 put flow=3' \
	'2 job_begin flow=3' '2 job_end' '1 loop_end'
check_tree 'a later step leaves the span around it, with its own spans' \
	'put 0, poll 1, job 0 <put ~poll, read 0 <job, part 0 <read, done 0 <put ~poll' \
	'1 put flow=1' '2 poll_begin' '2 job_begin flow=1' '2 read_begin' '2 part_begin flow=1' \
	'2 part_end' '2 read_end' '2 job_end' '2 done flow=1' '2 poll_end'
check_eq '... and a mark is an event there too' '"t:done"' "$(spans '.events[][0]')"
check_tree 'a flow that is given at the end takes the spans inside along' \
	'put 0, job 0 <put, parse 0 <job, lex 0 <parse, write 0 <job' \
	'1 put flow=1' '2 job_begin' '2 parse_begin' '2 lex_begin' '2 lex_end' '2 parse_end' \
	'2 write_begin flow=1' '2 write_end' '2 job_end flow=1'
check_tree '... and stays the parent of a first step' 'loop 0, job 1 ~loop, write 1 <job, ack 1 <job' \
	'1 loop_begin' '1 put flow=1' '1 job_begin' '1 write_begin flow=2' '1 write_end' \
	'1 job_end flow=2' '1 loop_end' '2 ack flow=2'
check_tree '... unless it has begun another flow, which leaves it a link' 'put 0, job 1 ~put' \
	'1 put flow=1' '2 job_begin' '2 put flow=2' '2 job_end flow=1'
check_match '... and that is said' 'too late to choose the trace of 1 span' "$(cat stderr)"
check_tree 'a span that outlives its parent follows that into a flow, and begins no other there' \
	'put 0, job 0 <put, task 0 <job, send 1 ~task' \
	'1 put flow=1' '2 job_begin span_id=1' '2 task_begin span_id=2 parent_span_id=1' \
	'2 job_end span_id=1 flow=1' '2 send flow=2 span_id=2' '2 task_end span_id=2'

# Four threads nest spans at random. Each span says in its fields what is expected of it.
awk 'function flow() { return int(time / 25) + int(rand() * 4) }
BEGIN {
	srand(1)
	for (time = 1; time <= 4000; time++) {
		tid = int(rand() * 4) + 1
		d = depth[tid]
		head = time " 0 a/1/" tid
		if (rand() < 0.1) {
			print head, "t:mark flow=" flow()
		} else if (rand() * 6 > d + 1 || !d) {
			early[tid, ++depth[tid]] = rand() < 0.3
			began[tid, d + 1] = time
			print head, "t:s_begin up=" began[tid, d] + 0, early[tid, d + 1] ? "flow=" flow() : ""
		} else {
			print head, "t:s_end from=" began[tid, d], "to=" time,
				!early[tid, depth[tid]--] && rand() < 0.2 ? "flow=" flow() " late=1" : ""
		}
	}
}' | trace
check 'random spans and flows make sound trees' export_spans
check_eq '... with all the spans, and their times' "$(ltt print | grep -c s_end)" \
	"$(jq 'map(select(.begin == .attributes.from and .end == .attributes.to)) | length' spans.json)"
check_eq '... in which the span around each is its parent, or has its link if it is a step' '[true]' \
	"$(jq -c '. as $all | map(select(.attributes.up > 0) | .attributes as $a |
		[.parent // empty, if $a.flow then .links[] else empty end] |
		any($all[.].begin == $a.up)) | unique' spans.json)"
check_eq '... and flows and traces match one to one' '[[1],[1]]' \
	"$(jq -c 'map(select(.attributes.flow and (.attributes.late | not)) | [.attributes.flow, .trace]) |
		unique | [group_by(.[0]), group_by(.[1])] | map(map(length) | unique)' spans.json)"

# Values of 50,000 bytes fill the memory for flows with few events.
awk 'BEGIN {
	print "0 0 a/1/2 t:long_begin flow=0"
	print "1 0 a/1/1 t:early flow=1"
	for (i = 2; i < 500; i++)
		printf "%d 0 a/1/1 t:job flow=\"%050000d\"\n", i, i
	print "500 0 a/1/1 t:kept flow=0"
	print "501 0 a/1/1 t:forgotten flow=1"
}' | trace
export_spans
check_eq 'idle flows are forgotten, but not one with an open span' '["t:kept",0] ["t:forgotten",null]' \
	"$(spans 'select(.begin >= 500) | [.name, .parent]')"
check_match '... and that is said' 'too many flows to keep.* [0-9]+ idle flows' "$(cat stderr)"

tap_done
