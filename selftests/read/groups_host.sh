#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt stats --by.
# shellcheck disable=SC2016 # the $ is ltt's

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# groups FILTER OPTION...
groups()
{
	groups_filter=$1
	shift
	ltt stats --json "$@" | jq -c "select(.type == \"group\") | $groups_filter" | words
}

trace <<'EOF'
0 0 a/1/1 t:request_begin command='get'
10 0 a/1/1 t:find_begin
40 0 a/1/1 t:find_end
100 0 a/1/1 t:request_end status=200
100 0 a/1/1 t:request_begin command='get'
400 0 a/1/1 t:request_end status=404
500 1 b/2/2 t:request_begin command='put\033[m'
600 1 b/2/2 t:refused command='put'
700 1 b/2/2 t:tick
2500 1 b/2/2 t:request_end status:H=200
2600 1 b/2/2 t:request_begin
2650 1 b/2/2 t:request_end status='200'
2700 0 a/1/1 t:request_begin command='get'
EOF
check_prints 'a row for each value, of the names that have the field' \
	'13 events in 2.70 us, from 2025-06-30 14:00:00.000000000

SPAN       command           COUNT       P50       P99       MAX     TOTAL      SELF
t:request  "put\x1b[m"           1   2.00 us   2.00 us   2.00 us   2.00 us   2.00 us
t:request  "get"                 2    100 ns    300 ns    300 ns    400 ns    370 ns  and 1 unfinished
t:request  (none)                1     50 ns     50 ns     50 ns     50 ns     50 ns

EVENT      command           COUNT
t:refused  "put"                 1' ltt stats --by command
check_eq 'in JSON' \
	'{"type":"group","of":"span","name":"t:request","by":{"command":"get"},"count":2,"unfinished":1,"total_ns":400,"self_ns":370,"min_ns":100,"p50_ns":100,"p99_ns":300,"max_ns":300}' \
	"$(groups 'select(.by.command == "get")' --by command)"
check_eq "an end's field, whose width and type make no difference" '[200,3] [404,1] [null,0]' \
	"$(groups '[.by.status, .count]' --by status)"
for by in '$comm,status' '$comm, status' '$comm status'; do
	check_eq "a list: $by" '["b",200] ["a",404] ["a",200] ["a",null]' \
		"$(groups 'select(.name == "t:request") | [.by[]]' --by "$by")"
done
check_eq '... or the option twice' '{"$cpu":1,"status":200}' \
	"$(groups 'select(.count == 2).by' --by '$cpu' --by status)"
check_eq 'with --where' '["get",1]' "$(groups '[.by.command, .count]' --by command --where 'status == 404')"

check_fails 'a field that nothing has is named' 0 "no event has a field 'Command', but some have 'command'" \
	ltt stats --by Command
check_fails 'an expression is refused' 2 'column 7: .*no expression' ltt stats --by 'status>3'
check_fails 'a name that the shell took' 2 'single quotes' ltt stats --by ''
check_fails 'nine fields are too many' 2 '8 fields at most' ltt stats --by a,b,c,d,e,f,g,h,i

"$HERE/big_trace.sh" busy 20000 2 2>/dev/null
check_eq 'a group has the figures that --where gives for its value' \
	"$(span db:query '[.count, .total_ns, .p50_ns, .p99_ns]' --where 'rows == 3' busy)" \
	"$(groups 'select(.by.rows == 3) | [.count, .total_ns, .p50_ns, .p99_ns]' --by rows busy)"
check_eq 'no row is left out of the text' 2000 "$(ltt stats --by id busy | grep -c '^http:request .* 2 ')"
tap_done
