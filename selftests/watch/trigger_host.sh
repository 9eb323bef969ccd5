#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # expressions
#
# When a trigger fires, on made-up events; see fire.c.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

PATH=$LTT_BUILD/selftests/watch:$PATH

# fires NAME EXPR SCRIPT OUTPUT: the last two have commas between their lines
fires()
{
	echo "$3" | tr , '\n' | sed 's/^[[:space:]]*//; /^$/d' >script
	check_prints "$1" "$(echo "$4" | sed 's/, /\n/g')" fire "$2" <script
}

fires 'each event that matches' 'n > 1' '1 1/1 a:x n=1, 2 1/1 a:x n=2, 3 1/1 a:y n=3' \
	'2 a:x 1/1, 3 a:y 1/1'
fires 'a span fires once, as it begins' 'id == 7' '1 1/1 a:s_begin id=7, 9 1/1 a:s_end id=7' '1 a:s 1/1'
fires 'or at an end that brings the field' 'id == 7 && status == 500' \
	'1 1/1 a:s_begin id=7, 9 1/1 a:s_end status=500' '9 a:s 1/1'
fires 'a field that is yet to come is not missing' '!(status == 200)' \
	'1 1/1 a:s_begin, 2 1/1 a:s_end status=200, 3 1/1 a:s_begin, 4 1/1 a:s_end status=500' '4 a:s 1/1'
fires 'nor is the name of the end' '$event != "a:s_end"' \
	'1 1/1 a:s_begin, 2 1/1 a:s_end, 3 1/1 a:t_begin' '3 a:t 1/1'

fires 'a hang fires at the limit, and not again when it ends' '$duration > 50ms' \
	'1 1/1 a:s_begin, 51 1/1 a:s_end, 100 1/1 a:s_begin, 900 1/1 a:s_end' '150 a:s 1/1'
fires 'with no further event' '50ms <= $duration' '1 1/1 a:s_begin, 60 wait' '51 a:s 1/1'
fires 'under a negation' '!($duration < 50ms) && $span == "a:s"' '1 1/1 a:s_begin, 60 wait' '51 a:s 1/1'
fires 'an upper limit waits for the end' '$duration > 10ms && $duration < 50ms' \
	'1 1/1 a:s_begin, 90 1/1 a:s_end, 100 1/1 a:s_begin, 120 1/1 a:s_end' '120 a:s 1/1'
fires 'each name has its own limit' \
	'$span == "a:s" && $duration > 80ms || $span == "a:t" && $duration > 10ms' \
	'1 1/1 a:s_begin, 2 2/2 a:t_begin, 3 3/3 a:u_begin, 999 wait' '12 a:t 2/2, 81 a:s 1/1'
fires 'and a field may be the limit' '$duration > budget' \
	'1 1/1 a:s_begin budget=90000000, 1 2/2 a:s_begin budget=30000000, 1 3/3 a:s_begin budget=70000000,
	1 4/4 a:s_begin budget=10000000, 1 5/5 a:s_begin budget=50000000, 2 2/2 a:s_end, 999 wait' \
	'11 a:s 4/4, 51 a:s 5/5, 71 a:s 3/3, 91 a:s 1/1'
fires 'a hang inside other spans is one, and a later one is another' '$duration > 50ms' \
	'1 1/1 a:loop_begin, 2 1/1 a:s_begin, 3 1/1 a:t_begin, 70 1/1 a:t_end, 71 1/1 a:s_end,
	100 1/1 a:s_begin, 999 wait' '51 a:loop 1/1, 150 a:s 1/1'
fires 'also inside an async span' '$duration > 50ms' \
	'1 1/1 a:s_begin span_id=1, 2 1/2 a:t_begin span_id=2 parent_span_id=1, 3 1/1 a:s_begin span_id=3, 99 wait' \
	'51 a:s 1/1, 53 a:s 1/1'
fires 'a lost end is no hang' '$duration > 50ms' \
	'1 1/1 a:s_begin, 2 lost 10, 5 2/2 a:s_begin, 10 3/3 a:s_begin, 99 1/1 a:s_end' '60 a:s 3/3'

fires 'the threads of a crash are one, and their spans do not hang' 'signal != 0 || $duration > 50ms' \
	'1 1/2 a:s_begin, 1 4/4 a:s_begin, 2 1/3 linux:exit code=0 signal=11, 3 1/1 linux:exit code=0 signal=11,
	4 1/2 linux:exit code=0 signal=11, 99 wait' '2 linux:exit 1/3, 51 a:s 4/4'
fires 'another process is another crash, even with the same pid' 'signal != 0' \
	'1 1/1 linux:exit code=0 signal=6, 2 2/2 linux:exit code=0 signal=6, 3 1/1 linux:exit code=0 signal=6' \
	'1 linux:exit 1/1, 2 linux:exit 2/2, 3 linux:exit 1/1'

fires 'the names in an expression' '$event == "a:x_end" && n == 1 || $span == "rpc:call Get*"' \
	'0 globs' 'a:x*, rpc:call*'
fires 'names are narrower than all spans' '$duration > 1s && $span == "a:*"' '0 globs' 'a:*'
fires 'a duration needs only spans' '$duration > 1s' '0 globs' '*_begin, *_end'
fires 'a field may be in any event' '$event == "a:x" || n == 1' '0 globs' all
fires 'and so may a negation hold' '!($duration > 1s)' '0 globs' all
fires 'an event without the field is not needed' 'n & 1' '0 needs a:x, 0 needs a:x n' 'no, yes'
fires 'unless its lack is asked for' '!(n == 1)' '0 needs a:x' yes
fires 'both events of a span are' '$event == "a:s_end"' \
	'0 needs a:s_begin, 0 needs a:s_end, 0 needs a:t_end' 'yes, yes, no'
fires 'a span_name may follow' '$span == "*Get"' '0 needs a:s_begin, 0 needs a:s' 'yes, no'

# churn COUNT LINES: awk prints them for each i, beside a span that stays open. The memory follows.
churn()
{
	awk -v count="$1" 'BEGIN {
		print "1 1/1 a:held_begin id=7"
		for (i = 2; i < count; i++) { '"$2"' }
		print i, "memory"
		print i, "1/1 a:held_end status=500"
	}' | fire 'id == 7 && status == 500 || $duration > 1h || signal != 0' | tail -n 3
}

# flat NAME FEW MANY LINES: many take less than half a megabyte more
flat()
{
	few=$(churn "$2" "$4" | grep -Ex '[0-9]+')
	churn "$3" "$4" >many
	tap_note "$few and $(grep -Ex '[0-9]+' many) bytes"
	check "memory is flat as $1" test "$(grep -Ex '[0-9]+' many)" -lt $((few + 500000))
}

flat 'processes and names come and go' 2000 50000 \
	'print i, i "/" i, "a:s" i "_begin span_id=1"; print i, i "/" i, "a:s" i "_end span_id=1"'
check_match 'and a span that was open all the while still pairs' '^50000 a:held 1/1$' "$(cat many)"
flat 'processes crash' 2000 50000 'print 1000 * i, i "/" i, "linux:exit code=0 signal=9"'
flat 'spans never end' 100000 200000 'print i, "2/2 a:leak_begin"'
check_match 'of which it tells' 'gave up' "$(cat many)"
tap_done
