#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The data in ltt report's page, its size, and its file. report_page_host.sh tests the drawing.
# shellcheck disable=SC2016 # jq's variables

# shellcheck source=selftests/read/report_lib.sh
. "$LTT_SRC/selftests/read/report_lib.sh"

# report [OPTION...]: writes page.html, and its data to data.json. Leaves the peak KiB in "peak".
report()
{
	rm -f page.html data.json
	/usr/bin/time -f %M -o peak ltt report -o page.html "$@" 2>stderr &&
		sed '1,/^<script type="application\/json"/d; /^<\/script>/,$d' page.html >data.json
}

# "of(NAME; LIST)" gives instances, and "rows" the steps and marks of one in the order of time.
data()
{
	jq -rc 'def of($name; $list): (.spans.items | map(.name) | index($name)) as $span |
			.instances.items[] | select(.span == $span and .list == $list);
		def rows: . as $all | (.steps.items + .marks.items) as $rows | $rows | sort_by(.id) |
			map(.parent as $id | "\(.name) \(.at)+\(.ns // "") in " +
				(first($rows[] | select(.id == $id).name) // "it")) | join(", ");
		def stretches: .stretches.items | sort_by(.at) | map("\(.at)+\(.ns) \(.text)")[];
		'"$1" data.json
}

# check_bounded NAME MIB [OPTION...]: the report takes under 5 MB, and so much memory
check_bounded()
{
	bounded_name=$1 bounded_kib=$(($2 * 1024))
	shift 2
	report "$@"
	bounded_status=$? bounded_size=$(wc -c <page.html) bounded_peak=$(tail -n 1 peak)
	tap_note "exit status $bounded_status, $bounded_size bytes, peak $bounded_peak KiB"
	tap_result $((bounded_status || ${bounded_size:?} >= 5000000 || bounded_peak >= bounded_kib)) \
		"$bounded_name"
}

requests | raw web --sched
report web
check_match 'it says what it wrote' 'wrote 6,060 events to page.html; open it' "$(cat stderr)"
check_prints 'the figures are those of stats' "$(ltt stats --json -n 10 web | jq -c 'select(.type == "span") |
	[.name, .count, .min_ns, .p50_ns, .p99_ns, .max_ns, .total_ns, .self_ns,
	 [.histogram[] | [.from_ns, .to_ns, .count]], [.slowest[].duration_ns]]')" \
	data '. as $all | .spans.items[] | .name as $name | [.name, .count, .min, .p50, .p99, .max,
		.total, .self, .histogram, [$all | of($name; "slowest").ns]]'
slowest='first(of("http:request"; "slowest"))'
check_eq 'an instance has its fields, thread and time' 'id=975 web 10/11 1950000000 14:00:01.950000000' \
	"$(data "$slowest | .fields, .thread, .time, .wall" | words)"
check_eq '... its steps and marks' 'db:query 1000+984000 in it, db:miss 2000+ in db:query' \
	"$(data "$slowest | rows")"
check_eq "... and its thread's states" '0+3000 running
3000+975000 blocked in fsync(7), woken by an interrupt
978000+2000 waiting for a CPU, behind hog 812
980000+18000 running' "$(data "$slowest | stretches")"
check_eq 'in every instance, the stretches add up to the parts' '[true]' \
	"$(data 'def sums: group_by(.state) | map([.[0].state, (map(.ns) | add)]);
		[.instances.items[] | (.parts | sums) == (.stretches.items | sums)] | unique')"
check_eq 'every outlier has a waterfall, not only the ten slowest' "$(seq 25 50 975 | words)" \
	"$(data 'of("http:request"; "slowest", "peaks") | select(.ns > 30000).fields[3:]' | sort -n | words)"
check_eq 'the heatmap counts each span once, by its beginning and its length' '1000 1000 [116,159]' \
	"$(data '.spans.items[0].latency.columns | (map(.[1]) | add), (map(.[3:][]) | add),
		(map([.[0], .[2] + length - 4]) | max_by(.[1]))' | words)"
check_eq 'a counter has its figures, and its samples over time' '1000 0 2.997 6 1000 [0,9,0,2.444,6]' \
	"$(data '.counters.items[0] | .count, .min, .mean, .max, (.samples.columns |
		(map(.[1]) | add), (.[0] | map(. * 1000 | round / 1000)))' | words)"

report web --since 200ms --until 399ms -x db:miss -x 'pool:*'
check_eq 'options choose events' '100 200000000 id=175 db:query 1000+184000 in it' \
	"$(data ".spans.items[0].count, .begin, ($slowest | .fields, rows)" | words)"
report web --span db:miss,db:query_end
check_eq '... and pair them' 983000 "$(data 'first(of("db:miss..db:query_end"; "slowest")).ns')"

trace <<'EOF2'
100 0 a/1/1 t:outer_begin
100 0 a/1/1 t:middle_begin
100 0 a/1/1 t:inner_begin
150 0 a/1/1 t:mark
200 0 a/1/1 t:inner_end
300 0 a/1/1 t:middle_end
400 0 a/1/1 t:outer_end
500 0 a/1/1 t:task_begin span_id=1
510 0 b/1/2 t:child_begin span_id=2 parent_span_id=1
520 0 b/1/2 t:mark span_id=2
600 0 a/1/1 t:task_end span_id=1
700 0 b/1/2 t:child_end span_id=2
800 0 a/1/1 t:hang_begin
810 0 a/1/1 t:lock_begin
900 0 b/1/2 t:mark
EOF2
report
check_eq 'steps that began with their span are in it' \
	't:middle 0+200 in it, t:inner 0+100 in t:middle, t:mark 50+ in t:inner' \
	"$(data 'of("t:outer"; "slowest") | rows')"
check_eq '... as is one in another thread that outlives it' \
	't:child 10+190 in it, t:mark 20+ in t:child b 1/2' \
	"$(data 'of("t:task"; "slowest") | rows, .steps.items[0].thread' | words)"
check_eq 'an unfinished span shows where it hangs' '100 t:lock 10+90 in it true' \
	"$(data 'of("t:hang"; "unfinished") | .ns, rows, .steps.items[0].unfinished' | words)"

raw flows <"$HERE/flows.txt"
report flows
check_prints 'flows are those of stats' "$(ltt stats --json flows | jq -c 'select(.type == "flow") |
	.slowest[] | [.duration_ns, .wait_ns, [.steps[] | [.name, .wait_ns // 0]]]')" \
	data '.flows.items[].slowest[] | [.ns, .wait, [.steps.items[] | [.name, .wait]]]'

for n in $(seq 150); do
	printf '%s\n' "${n}000 0 a/1/1 t:s_begin" "${n}100 0 lose 2" "${n}200 0 a/1/1 t:s_end"
done | trace
report
check_eq 'losses are counted, listed up to a limit, and all on the time axis' '300 100 50 150 true' \
	"$(data '.lost_events, (.losses | (.items | length), .omitted), (.lost.columns | map(.[1]) | add),
		.instances.items[0].lossy' | words)"

markup | sched
report
check_eq "a program's markup cannot end the data" '0 2' \
	"$(grep -c '<' data.json) $(grep -c '</script' page.html)"
check_eq '... and reads back as it was' \
	'text="<u></script><script>document.title=\"run\"</script><!--" <i>a<!-- 1/1' \
	"$(data 'of("<b>x:</script>"; "slowest") | .fields, .thread' | words)"

printf '%s\n' "1 0 a/1/1 t:s_begin text='$(printf '\\u20ac%.0s' $(seq 5000))'" '2 0 a/1/1 t:s_end' | trace
report
check_eq 'long text is cut between characters, and marked' 'true 138 [8364,8230]' \
	"$(data '.has_cut, (.instances.items[0].fields | length, (explode | .[-2:]))' | words)"

huge_span | sched
report
check_eq 'a huge instance keeps its longest steps and waits, and counts the rest' \
	'200 4800 n=1234 200 4800 n=0 200 90000' \
	"$(data 'of("t:all"; "slowest") | (.steps, .marks | (.items | length), .omitted, .items[0].fields),
		(.stretches.items | length, .[0].ns)' | words)"

"$HERE/big_trace.sh" big 10000000 2 2>/dev/null
check_bounded 'ten million events take under 5 MB' 16 big
check_prints "... with every span's slowest instances" \
	"$(ltt stats --json -n 10 big | jq 'select(.type == "span").slowest[].duration_ns')" \
	data 'of("http:request", "db:query"; "slowest").ns'
rm -r big

"$HERE/many_names.sh" names 3000 2>/dev/null
check_bounded 'so do thousands of names' 32 names
check_eq '... of which those that are left out are counted' '1000 2001 1000' \
	"$(data '(.spans | (.items | length), .omitted), (.instances.items | map(.span) | unique | length)' | words)"

# Each '<' takes six bytes in the page.
awk -v text="$(printf '<%.0s' $(seq 400))" 'BEGIN {
	for (n = 0; n < 3000; n++) {
		who = "0 a/" n + 1 "/" n + 1
		print ++at, who, "t:n" n % 300 "_begin flow=" n, "text=\"" text "\""
		for (step = 0; step < 3; step++)
			print ++at, who, "t:m" n % 200, "flow=" n, "text=\"" text "\""
		print ++at, who, "t:" text n % 500, "counter=" n
		print ++at, who, "t:n" n % 300 "_end"
	}
}' | sched
check_bounded 'and text that fills every list' 64
check_eq '... each of which counts what it lacks' '3000 3000 3000 1300 500 true' \
	"$(data '(.instances, .threads, .processes, .events, .counters |
		select(.omitted > 0) | (.items | length) + .omitted),
		(.instances.items | map(.span) | unique | length == 300)' | words)"

for id in $(seq 1000); do
	echo "$id 0 a/1/1 t:task_begin span_id=$((id % 1000 + 1)) parent_span_id=$id"
	echo "$id 0 a/1/1 t:task_end span_id=$id"
done | trace --repeat 300
check_bounded 'memory does not grow if each task starts the next' 16

awk 'BEGIN {
	print 0, "0 a/1/1 t:leak_begin"
	for (n = 1; n <= 400; n++)
		print n, "0 a/1/1 t:step_" (n % 2 ? "begin" : "end")
}' | trace --repeat 3000
check_bounded '... nor much with the steps of spans that never end' 128

awk 'BEGIN { for (n = 0; n < 6000; n++) print n, "0 a/1/1 t:deep_" (n < 3000 ? "begin" : "end") }' |
	trace --repeat 40
check_bounded '... nor with the depth of the instances that it keeps' 32

check_fails 'it needs a file' 2 'name the file to write' ltt report web
check_fails 'it replaces none' 1 'page.html' ltt report web -o page.html
check '... unless forced' ltt report web -f -o page.html
check_eq 'the file is private' 600 "$(stat -c %a page.html)"
ltt report web -o - >stdout.html
check '-o - is standard output' cmp page.html stdout.html

tap_done
