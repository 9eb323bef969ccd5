#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The language of --where: what expressions mean, and what is said of wrong ones.
# shellcheck disable=SC2016 # the $ is the expression's

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

trace <<'EOF'
1 0 web/10/10 t:a k=1 n=5 text='/api/users' x=0.5 on=True list=[4,-2]
2 1 web/10/11 t:a k=2 n=-5 text='/api' x=nan on=False list=[]
3 0 db/20/20/1 t:b k=3 n=18446744073709551615 text='13' data=b'ab\0'
4 1 db/20/20/1 u:b k=4 n=None text='a*"\\\n'
EOF

while read -r expected expression; do
	check_eq "$expression" "$expected" \
		"=$(ltt print --json --where "$expression" 2>/dev/null | jq -j .fields.k)"
done <<'EOF'
=1 n == 5
=23 n != 5
=234 !(n == 5)
=13 n > 0
=2 n < 0
=23 n <= -5 || n >= 6
=3 n == -1
=3 n > 9223372036854775807
=3 n & 0xffff000000000000 > 1 && n > 0
=1 n == 5.0 && n == 05 && n == 0X5ul
=1 k == 1 || k == 2 && n == 5
=23 k & 2 == 2
=2 1 << k == 4
= 1 << 64 == 0 || 1 << 64 != 0
=1 ~n == -6 && -n == -5 && +n == 5 && (n ^ 1 | 8) == 12
=1 x < 1 || x >= 1
=12 x != 1
=1 x == .5f && -x < 0
=1 on
=2 on == FALSE
=234 !on
=1 list[1] == -2
= list[2] == 0 || list[2] != 0 || list.first
=3 data[1] == 98 && data == "ab\x00"
=2 text == "/api"
=12 text == '/api*'
=1 "*/*/*s" == text
= text == "/api*api" || text == "/API"
=34 text != "/*"
=4 text == "a\*\"\\\n"
=4 text > "a"
=3 text == 13 && text < 100
=1 n == "5" && n == "5*"
=123 $event == "t:*"
=12 $pid == 10 && $COMM == "web"
=2 $tid != $pid
=24 $cpu == 1
=34 $ctx.vpid == 1 && $ctx.pid_ns == 20
=12 $ctx.vpid == 10 && $ctx.procname == "w*"
=4 $app.my_provider:my_context == 17.34e9 || k >= 4
= $span == "*" || $duration >= 0
EOF
check_eq 'a second --where narrows the first' 2 \
	"$(ltt print --json --where 'k > 1' --where 'k < 3' | jq .fields.k)"

while IFS='#' read -r column words expression; do
	check_fails "a mistake: $expression" 2 "at column $column: .*$words" ltt print --where "$expression"
done <<'EOF'
1#is empty#
3#use ==#n = 5
5#comparisons are#n === 5
4#comparisons are#n <> 5
8#use &&#n == 5 and k
1#use ! for not#not on
5#missing at the end#n ==
2#single quotes# > 50ms
9#double quotes#text == /api
12#name is text#$event == t:a
9#never closed#text == "/api
1#never closed#(n == 5
7#has no#n == 5)
11#escapes are#text == "a\d"
3#no arithmetic#n + 1 == 6
8#operator .* is missing#n == 5 k
6#64 bits#n == 18446744073709551616
7#has no comma#n == 1,000
14#has no comma#$duration > 2,5ms
9#curly quote#text == “a”
6#use ==#text ~ "a*"
6#octal#n == 09
6#neither a number nor a time#n == 5kg
6#neither a number nor a time#n == 10.0.0.1
13#with a unit#$duration > 50
1#names with a \$#$n == 5
6#whole number#list[-1] == 1
8#] is missing#list[1 == 1
8#only == and !=#text < "a*"
1#range#1 < n < 9
16#must be compared#text == "a" || "b"
1#leave out the quotes#"n == 5"
EOF
check_eq 'a mistake is pointed at, with its text escaped' 'ltt print: --where "é\x1b" = 1
ltt print:                 ^' "$(ltt print --where "$(printf '"é\033" = 1')" 2>&1 | head -n 2)"

repeat()
{
	printf "%$2s" '' | sed "s/ /$1/g"
}
check_prints '32 levels nest' 1 sh -c "ltt print --where '$(repeat '(' 32)k == 1$(repeat ')' 32)' | wc -l"
check_fails '33 do not' 2 'column 33: .*at most 32 deep' ltt print --where "$(repeat '(' 33)k$(repeat ')' 33)"
check_fails '... nor as signs' 2 'at most 32 deep' ltt print --where "$(repeat '!' 4000)k"
check_prints '4,096 bytes are taken' 1 sh -c "ltt print --where '$(repeat '0||' 1364)k==1' | wc -l"
check_fails 'one more is refused before any trace is looked for' 2 'column 4097: .*at most 4096 bytes' \
	ltt print --where "$(repeat '0||' 1364)k==1 " nowhere
check_fails '... also in two options' 2 'at most 4096 bytes' ltt print --where "$(repeat '0||' 1364)k==1" --where k

while IFS='#' read -r words expression; do
	check_fails "a note: $expression" 0 "$words" ltt print --where "$expression"
done <<'EOF'
no event has a field 'size'#k > 0 || size > 1
no event has a field 'list\[7]'#list[7]
field 'Text', but some have 'text'#Text == "13"
Try '\$pid'#pid == 10
field 'GET'.* double quotes#text == GET
no event has the context '\$ctx.ip'#$ctx.ip
holds for no event and no span $#k > 4
in the same letter case#text == "/API"
EOF
check_empty 'there is no note if all is well' sh -c 'ltt print --where "k == 3 || data" 2>&1 >/dev/null'
tap_done
