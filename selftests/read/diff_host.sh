#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt diff.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

alarms=$("$HERE/two_runs.py" 100 300 1 lognormal exponential pareto bimodal drifting)
tap_note "$alarms alarms"
check '100 pairs from one distribution raise 2 alarms at most' test "$alarms" -le 2
check_eq 'a slowdown of 20% is found in each of 10 pairs' 10 \
	"$("$HERE/two_runs.py" 10 1000 1.2 bimodal lognormal)"

# change NAME FILTER ARGUMENT...
change()
{
	change_name=$1 change_filter=$2
	shift 2
	ltt diff --json "$@" | jq -c "select(.name == \"$change_name\") | $change_filter"
}
check_eq '... with the step that was slowed' '["slower","t:query"]' \
	"$(change t:request '[.verdict, .step.name]' before after)"
check_eq '... and not the other' '"same"' "$(change t:parse .verdict before after)"
check_eq '... and it is a speed-up the other way round' '["faster","t:query"]' \
	"$(change t:request '[.verdict, .step.name]' after before)"
check_eq 'the figures are those of stats' "$(span t:request '[.count, .p50_ns, .p99_ns, .total_ns]' after)" \
	"$(change t:request '.after | [.count, .p50_ns, .p99_ns, .total_ns]' before after)"

# run FOLDER REQUESTS QUERIES SELF [OPTION...]: a query takes 1 us. SELF is an expression of awk's in i.
run()
{
	run_folder=$1
	awk -v requests="$2" -v queries="$3" 'function say(name) { print at + 0, 0, "a/1/1", name }
	BEGIN {
		for (i = 0; i < requests; i++) {
			say("t:request_begin id=" i)
			for (j = 0; j < queries; j++) {
				say("t:query_begin")
				at += 1000
				say("t:query_end")
			}
			at += '"$4"'
			say("t:request_end")
		}
	}' | { shift 4 && raw "$run_folder" "$@"; }
}

run one 100 1 1000
run three 100 3 1000
check_prints 'the text' 'SPAN                    COUNT       P50       P99     TOTAL
t:request  before         100   2.00 us   2.00 us    200 us
           after          100   4.00 us   4.00 us    400 us
           change       +0.0%     +100%     +100%     +100%
  Slower, beyond the noise: p50 +100%, p99 +100%, mean +100%.
  Of +2.00 us on average, +2.00 us is in t:query (calls went from 1 to 3).

t:query    before         100   1.00 us   1.00 us    100 us
           after          300   1.00 us   1.00 us    300 us
           change       +200%     +0.0%     +0.0%     +200%
  Within the noise.

1 slower, 0 faster, 1 within the noise' ltt diff one three
check_eq 'JSON' \
	'{"name":"t:request","verdict":"slower","beyond_noise":true,"p50":{"beyond_noise":true,"percent":100},"step":{"name":"t:query","before_ns":1000,"after_ns":3000,"before_calls":1,"after_calls":3},"state":null}' \
	"$(change t:request 'del(.before, .after, .p99, .mean)' one three)"
check_eq 'options apply to both traces' '[10,10]' \
	"$(change t:request '[.before.count, .after.count]' one --where 'id < 10' three)"

check_fails '--fail-over fails beyond its limit' 1 't:request is slower: its p50 has grown by 100.0%' \
	ltt diff --fail-over 99.5 one three
for limit in 100 100% '100 %'; do
	check "... and not at $limit" ltt diff --fail-over "$limit" one three
done
check '... nor for what is faster' ltt diff --fail-over 0 three one
for limit in -5 ten '' 5ms inf; do
	check_fails "--fail-over '$limit' is refused" 2 'takes a percentage' ltt diff --fail-over "$limit" one three
done

run tail 5000 1 '1000 + (i % 50 ? 0 : 50000)'
run even 5000 1 1000
check_eq 'a slower tail is found, in no step' '["slower",0,true,null]' \
	"$(change t:request '[.verdict, .p50.percent, .p99.beyond_noise, .step.name]' even tail)"
run traded 5000 1 1500
check_eq 'a slower p50 beside a faster p99 is both' '"mixed"' "$(change t:request .verdict tail traded)"
run stalled 5000 1 '1000 + (i ? 0 : 5000000)'
check_match 'an outlier hides no slowdown of the rest, and is given as no cause' \
	'Slower, beyond the noise: p50 \+25%, p99 \+25%\.  t:query' "$(ltt diff stalled traded | words)"
run hardly 5000 1 1010
check_eq 'under 1% is no change' '"same"' "$(change t:request .verdict even hardly)"

run few 7 0 9000
check_eq 'seven are too few, and a span may be gone' 'too_few gone' "$(ltt diff --json one few | jq -r .verdict | words)"
check_eq '... or new' '"new"' "$(change t:query .verdict few one)"
check_fails '--fail-over does not pass if it has judged nothing' 1 'nothing to judge' ltt diff --fail-over 5 one few

for wait in 1 5; do
	seq 0 10000 90000 | awk -v wait=$wait '{
		print $1, 0, "a/1/1 t:s_begin"
		print $1 + 500, 0, "a/1/1 !off_cpu call=0"
		print $1 + 500 + 1000 * wait, 0, "a/1/1 !wakeup"
		print $1 + 600 + 1000 * wait, 0, "a/1/1 !on_cpu"
		print $1 + 900 + 1000 * wait, 0, "a/1/1 t:s_end"
	}' | raw wait-$wait --sched
done
check_match 'with the scheduler, it names the state' 'Of \+4.00 us on average, \+4.00 us is spent blocked' \
	"$(ltt diff wait-1 wait-5)"

check_fails 'it takes two traces' 2 'BEFORE and AFTER' ltt diff one
check_fails 'a missing one is named' 1 "no folder 'none'" ltt diff one none
echo '1 0 a/1/1 t:mark' | raw marks
check_fails 'one with no spans is named' 1 'no spans to compare in marks' ltt diff one marks
tap_done
