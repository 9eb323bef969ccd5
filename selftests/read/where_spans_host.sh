#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What --where keeps of spans. selftests/fuzz/choosing.py tries random ones.
# shellcheck disable=SC2016 # the $ is the expression's

# shellcheck source=selftests/read/why_lib.sh
. "$LTT_SRC/selftests/read/why_lib.sh"

# check_keeps NAME TIMES EXPRESSION [OPTION...]: of the events, as their last digits
check_keeps()
{
	keeps_name=$1 keeps_times=$2
	shift 2
	check_eq "$keeps_name" "$keeps_times" \
		"$(ltt print --where "$@" 2>/dev/null | sed 's/^14:00:00.0*\([0-9]*\) .*/\1/' | words)"
}

trace <<'EOF'
1 0 a/1/1 t:request_begin id=1 size=5
2 1 a/1/2 t:request_begin id=2 size=5 span_name='put'
3 0 a/1/1 t:query_begin table='x'
4 0 a/1/1 t:miss key=7
5 1 a/1/2 t:miss key=8
6 0 a/1/1 t:query_end
7 0 a/1/1 t:request_end status=200 size=5
8 0 a/1/1 t:idle
9 0 a/1/2 t:request_end status=500 size=9
EOF
check_keeps 'a span is kept with what its thread did inside it' '1 3 4 6 7' 'id == 1'
check_keeps "... also by its end's field" '2 5 9' 'status == 500'
check_keeps "... or by both events' together" '1 3 4 6 7' 'id == 1 && status == 200'
check_keeps 'a field that both have matches by either value' '2 5 9' 'size == 9'
check_keeps '... and so does the CPU' '2 5 9' 'id == 2 && $cpu == 0'
check_keeps 'an inner span brings nothing around it' '3 4 6' 'table == "x"'
check_keeps '... nor does a mark' 5 'key == 8'
check_keeps 'by length' '2 5 9' '$duration > 6ns'
check_keeps '... with a space before the unit' '3 4 6' '$duration <= 0.003 US'
for name in t:query t:query_begin t:query_end; do
	check_keeps "\$event may be $name" '3 4 6' "\$event == \"$name\""
done
check_keeps '$span has the span_name' '2 5 9' '$span == "t:request put"'
check_keeps '... and also goes without it' '1 2 3 4 5 6 7 9' '$span == "t:request"'
check_keeps '-x applies first' '1 3 6 7' 'id == 1' -x t:miss
check_eq 'a pair of --span can match' '["t:miss..t:idle",4]' \
	"$(ltt spans --json --span t:miss,t:idle --where 'key == 7' | jq -c '[.name, .duration_ns]')"
check_fails 'export counts what it has kept' 0 'wrote 3 events' ltt export --perfetto -o one.json --where 'id == 2'

trace <<'EOF'
1 0 a/1/1 t:s_begin id=1
2 0 a/1/1 t:s_begin id=2
3 0 a/1/1 t:mark
4 0 a/1/1 t:s_end id=1
5 0 a/1/1 t:s_end id=2
EOF
check_keeps 'spans that take turns in a thread claim nothing between them' '2 5' 'id == 2'

trace <<'EOF'
1 0 a/1/1 t:poll_begin
2 0 a/1/1 t:accept id=1
3 0 a/1/1 t:poll_end
4 0 a/1/1 t:mark
5 0 a/1/1 t:reply
6 0 a/1/1 t:mark
EOF
check_eq 'a span that outlives the one around it is still kept whole' 'accept 1 mark 1 reply 1' \
	"$(ltt stats --json --span t:accept,t:reply --where 'id == 1' |
		jq -r 'select(.type == "event") | "\(.event) \(.count)"' | words)"

trace <<'EOF'
1 0 a/1/1 t:hung_begin id=1
2 0 a/1/1 t:mark
3 0 a/1/2 t:tx_begin id=2
4 0 a/1/2 t:tx_commit
900 0 a/1/3 t:last
EOF
check_keeps 'an unfinished span lasts until the trace ends, unlike what only looks like one' '1 2' \
	'$duration > 800ns'
check_keeps '... which matches as an event' 3 'id == 2'

trace <<'EOF'
1 0 a/1/1 t:s_begin id=1
2 0 lose 5
3 0 a/1/1 t:mark
EOF
check_eq 'one whose end may be lost is kept alone, and the loss is shown' 's_begin lost' \
	"$(ltt print --json --where 'id == 1' | jq -r .event | words)"

trace <<'EOF'
1 0 a/1/1/7 t:s_begin
2 0 a/1/2 t:s_begin
EOF
check_keeps "a span has its beginning's context" 1 '$ctx.pid_ns == 1'

sched <"$HERE/why.txt"
check_eq 'the causes of a wait stay, though the waker is left out' \
	"$(ltt spans --json | jq -c 'select(.fields.id == 14)')" "$(ltt spans --json --where 'id == 14')"
check_eq 'a timeline has the states inside the span, and no others' '51000 52000 60000 60050' \
	"$(ltt export --perfetto -o - --where 'id == 14' |
		jq '.traceEvents[] | select(.ph == "X" and .name != "mc:request") | .ts + 1000' | sort -n | words)"
check_eq "... or all of a thread's, if that is chosen" \
	"$(ltt export --perfetto -o - --tid 11 | jq -c '[.traceEvents[] | select(.ph == "X") | [.name, .ts, .dur]]')" \
	"$(ltt export --perfetto -o - --where '$tid == 11' | jq -c '[.traceEvents[] | select(.ph == "X") | [.name, .ts, .dur]]')"

sched <<'EOF'
100 0 a/1/1 t:s_begin depth=1
200 0 a/1/1 t:s_begin depth=2
500 0 a/1/1 t:s_end
900 0 a/1/1 t:s_end
EOF
check_eq 'a span that is kept without its namesake counts by itself' '[300,300]' \
	"$(span t:s '[.total_ns, .running_ns]' --where 'depth == 2')"

# Far more than the backlog holds lies inside these two spans.
"$HERE/big_trace.sh" busy 500000 2 2>/dev/null
raw around <<'EOF'
0 0 server/100/100 app:main_begin
0 1 server/100/101 app:main_begin
300000000000 0 server/100/100 app:main_end code=0
300000000001 1 server/100/101 app:main_end code=1
EOF
/usr/bin/time -f %M -o peak ltt stats --json --where 'code == 1 || id == 2' busy around >long.json
check_eq 'a long span is judged by its end too' "$((250000 + 2 + 50 * 5))" \
	"$(jq 'select(.type == "total").count' long.json)"
check '... in bounded memory' test "$(cat peak)" -lt $((64 * 1024))
tap_done
