#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Spans that pair by span_id or id, have a parent_span_id or a span_name, or look wrong.

# shellcheck source=selftests/read/why_lib.sh
. "$LTT_SRC/selftests/read/why_lib.sh"

# check_note NAME PATTERN [OPTION...]: stats has one line for stderr, which matches
check_note()
{
	note_name=$1 note_pattern=$2
	shift 2
	ltt stats "$@" 2>stderr >/dev/null
	check_match "$note_name" "^1 ltt stats: $note_pattern" "$(wc -l <stderr) $(cat stderr)"
}

check_quiet()
{
	quiet_name=$1
	shift
	check_eq "$quiet_name" '' "$(ltt stats "$@" 2>&1 >/dev/null)"
}

lengths='[.slowest[] | [.fields.n, .duration_ns]]'
counts='[.count, .unfinished, .unbegun]'
steps='[.self_ns, (.steps[] | [.name, .count, .total_ns])]'

raw ltt-trace <<'EOF'
0 0 a/1/1 t:loop_begin
100 0 a/1/1 t:s_begin span_id:B=1 n=1
200 0 a/1/1 t:s_begin list=[1,2] span_id:h=-2 n=2
300 0 a/1/1 t:s_begin list=[] span_id:h=3 n=3
310 0 a/1/1 t:s_begin span_id='x' n=4
320 0 a/1/1 t:s_begin span_id=18446744073709551614 n=5
330 0 a/1/1 t:other_begin span_id=1
400 0 a/1/1 t:work_begin
410 0 a/1/1 t:work_end
500 1 a/1/2 t:s_end span_id:q=1
700 0 a/1/1 t:s_end span_id=-2
710 0 a/1/1 t:s_end span_id='x'
720 0 a/1/1 t:s_end span_id:I=3
900 0 a/1/1 t:loop_end
EOF
ltt convert ltt-trace -o indexed
unindexed indexed unindexed
for trace in ltt-trace indexed unindexed; do
	check_eq "span_id pairs by value, in any thread: $trace" '[[2,500],[3,420],[1,400],[4,400]]' \
		"$(span t:s "$lengths" -n 9 $trace)"
done
check_eq '... and such spans neither have steps by thread nor are any' '[1720,1720,[]] [890,["t:work",1,10]]' \
	"$(span t:s '[.total_ns, .self_ns, [.slowest[].steps[]]]') $(span t:loop ".slowest[0] | $steps")"
check_quiet '... nor raise a doubt'
check_eq '--span ignores span_id' '[[3,420],[4,400],[5,380]]' \
	"$(span t:s "$lengths" --span t:s_begin,t:s_end)"

trace <<'EOF'
100 0 emit/1/1 t:script_begin span_id=1
150 0 emit/2/2 t:script_end span_id=1
200 0 w/10/10 t:s_begin span_id=1 n=10
210 0 w/11/11 t:s_begin span_id=1 n=11
220 0 w/12/12 t:s_end span_id=1
300 0 w/10/10 t:s_end span_id=1
310 0 w/10/10 t:s_end span_id=1
500 0 w/11/11 t:s_end span_id=1
EOF
check_eq 'a process that begins none ends the only one with that id' '[1,0,0]' "$(span t:script "$counts")"
check_eq 'workers with equal ids keep their own' '[[11,290],[10,100]] [2,0,2]' \
	"$(span t:s "$lengths, $counts" | words)"

trace <<'EOF'
100 0 a/1/1 t:first_begin span_id=7
150 0 a/1/1 t:first_end
200 0 a/1/1 t:last_begin span_id=None
250 0 a/1/1 t:last_end span_id=7
EOF
check_eq 'a span_id in only one half leaves them to their thread' '[1,0,0] [1,0,0]' \
	"$(span t:first "$counts") $(span t:last "$counts")"

trace <<'EOF'
0 0 a/1/1 t:p_begin span_id=1 parent_span_id=0
5 0 b/2/2 t:stranger_begin span_id=9 parent_span_id=1
100 0 a/1/1 t:c_begin span_id=2 parent_span_id:B=1 n=2
150 1 a/1/2 t:c_begin span_id=3 parent_span_id=1 n=3
300 0 a/1/1 t:c_end span_id=2
400 1 a/1/2 t:c_end span_id=3
500 1 a/1/2 t:sync_begin parent_span_id=1
510 1 a/1/2 t:inner_begin parent_span_id=1
520 1 a/1/2 t:inner_end
550 1 a/1/2 t:sync_end
600 0 a/1/1 t:orphan_begin span_id=0 parent_span_id=77
610 0 a/1/1 t:root_begin span_id=8 parent_span_id=0
620 0 a/1/1 t:root_end span_id=8
650 0 a/1/1 t:orphan_end span_id=0
900 0 a/1/1 t:late_begin span_id=4 parent_span_id=1
1000 0 a/1/1 t:p_end span_id=1
5000 0 a/1/1 t:late_end span_id=4
EOF
check_eq 'children are steps, and self time is what none covers' \
	'[550,["t:c",2,450],["t:late",1,100],["t:sync",1,50]] 3' \
	"$(span t:p ".slowest[0] | $steps, .longest_step.fields.n" | words)"
check_eq "a parent in the thread comes first" '[40,["t:inner",1,10]]' "$(span t:sync ".slowest[0] | $steps")"
check_eq '0 names no parent' '[50]' "$(span t:orphan ".slowest[0] | $steps")"
check_eq 'a child that outlives its parent keeps its length' 4100 "$(span t:late .max_ns)"
check_match 'the text says that steps overlap' '550 ns  55%  in no step; the steps overlap$' "$(ltt stats)"

trace <<'EOF'
0 0 a/1/1 t:s_begin span_id=1
10 0 a/1/1 t:s_begin span_id=2 parent_span_id=1
20 0 a/1/1 t:s_begin span_id=3 parent_span_id=1
90 0 a/1/1 t:s_end span_id=2
95 0 a/1/1 t:s_end span_id=3
100 0 a/1/1 t:s_end span_id=1
EOF
check_eq "children of their parent's name add nothing to its total" 100 "$(span t:s .total_ns)"

trace <<'EOF'
0 0 a/1/1 t:loop_begin
100 0 a/1/1 t:s_begin id=1 n=1
200 0 a/1/1 t:s_begin id=2 n=2
210 0 a/1/1 t:work_begin
220 0 a/1/1 t:work_end
500 0 a/1/1 t:s_end id:b=1
900 0 a/1/1 t:s_end id=2
1000 0 a/1/1 t:s_begin id=3 n=3
1010 0 a/1/1 t:s_begin id=4 n=4
1020 0 a/1/1 t:s_end id=4
1030 0 a/1/1 t:s_end id=3
2000 0 a/1/1 t:loop_end
EOF
check_eq "an end's id chooses its beginning" '[[2,700],[1,400],[3,30],[4,10]]' "$(span t:s "$lengths" -n 9 2>/dev/null)"
check_eq '... and spans that have crossed are not nested' '[1140,1140,[]] [1990,["t:work",1,10]]' \
	"$({ span t:s '[.total_ns, .self_ns, [.slowest[].steps[]]]' && span t:loop ".slowest[0] | $steps"; } 2>/dev/null | words)"
check_note '... which is said' 't:s ended out of order.*ltt_async_span.*ltt_begin'

printf '%s\n' '0 0 a/1/1 t:s_begin id=1' '10 0 a/1/1 t:s_begin id=2' '30 0 a/1/1 t:s_end id=2' \
	'100 0 a/1/1 t:s_end id=1' '110 0 a/1/1 t:s_begin n=2' '120 0 a/1/1 t:s_begin n=1' \
	'130 0 a/1/1 t:s_end' '140 0 a/1/1 t:s_end' | trace
check_eq 'recursion still nests' '[130,[80,["t:s",1,20]]]' "$(span t:s "[.total_ns, (.slowest[0] | $steps)]")"
check_quiet '... and raises no doubt'

printf '%s\n' '0 0 a/1/1 t:s_begin id=1' '300 0 a/1/1 t:s_begin id=2' '400 0 a/1/1 t:s_end' \
	'1000 0 a/1/1 t:s_end' | trace --repeat 3
check_note 'two coroutines are doubted, once' 't:s ran inside itself.*ltt_async_span'
printf '%s\n' '0 0 a/1/1 t:s_begin id=1' '5 0 a/1/1 t:s_end id=2' | trace
check_eq 'an id that none has closes the latest' '[1,0,0]' "$(span t:s "$counts" 2>/dev/null)"
check_note '... with a doubt' 't:s ended with another id'
printf '%s\n' '0 0 a/1/1 t:s_begin id=1' '2 0 lose 2' '5 0 a/1/1 t:s_end id=2' | trace
check_quiet '... unless events were lost'
printf '%s\n' '1 0 a/1/1 t:s_begin' '5 1 a/1/2 t:s_end' | trace
check_note 'an end in another thread is doubted' 't:s seems to end in another thread.*ltt_begin'
printf '%s\n' '1 0 a/1/1 t:s_begin' '4 1 overwrite 9' '5 1 a/1/2 t:s_end' | trace
check_quiet '... unless events were overwritten'
printf '%s\n' '1 0 a/1/1 t:s_begin span_id=1' '2 0 a/1/1 t:s_begin span_id=1' \
	'3 0 a/1/1 t:s_end span_id=1' '4 0 a/1/1 t:s_end span_id=1' | trace
check_note 'so is a span_id that is open twice' 't:s was open twice'
printf '%s\n' '1 0 a/1/1 t:tick' '2 0 a/1/1 t:s_begin' '3 0 a/1/1 t:tick' '4 0 a/1/1 t:s_end' | trace
check_quiet "a rule's span may cross others" --span t:tick,t:tick

trace <<'EOF'
0 0 a/1/1 t:s_begin span_name='Get'
10 0 a/1/1 t:s_begin span_name='\x1b[2J"'
20 0 a/1/1 t:s_begin span_name='Get'
30 0 a/1/1 t:s_end
50 0 a/1/1 t:s_end
100 0 a/1/1 t:s_end
200 0 a/1/1 t:s_begin span_name=404 span_id=1
210 0 a/1/1 t:s_begin span_name='' span_id=2
220 0 a/1/1 t:s_end span_id=1
240 0 a/1/1 t:s_end span_id=2
EOF
check_eq 'span_name names spans, and each name has its own total' \
	'["t:s Get",2,100] ["t:s \u001b[2J\"",1,40] ["t:s",1,30] ["t:s 404",1,20]' \
	"$(ltt stats --json | jq -c 'select(.type == "span") | [.name, .count, .total_ns]' | words)"
check_eq '... and is only text in a terminal' '0 3' \
	"$(ltt stats | grep -c "$(printf '\033')") $(ltt stats -n 1 | grep -cF 't:s \x1b[2J"')"

seq 1002 | sed 's|.*|& 0 a/1/1 t:s_begin span_name=&\n& 0 a/1/1 t:s_end|' | trace
check_eq 'names past the limit count under the event' 2 "$(span t:s .count 2>/dev/null)"
check_note '... which is said' 'span_name has too many values.* t:s, stands for 2 spans.* 1000 '
echo "1 0 a/1/1 t:s_begin span_name='x$(printf '%0150d' 0 | sed 's/0/\\xe9/g')'" | trace
check_eq 'a long name is cut between characters' '[107,"é..."]' \
	"$(ltt stats --json | jq -c 'select(.type == "span").name | [length, .[-4:]]')"

sched <<'EOF'
100 0 a/1/1 t:s_begin span_id=1
200 0 a/1/1 t:turn_begin id=1
210 0 a/1/1 t:turn_begin id=2
220 0 a/1/1 t:turn_end id=2
300 0 a/1/1 t:turn_begin id=3
400 0 a/1/1 t:turn_end id=1
500 0 a/1/1 t:turn_end id=3
1100 0 a/1/1 t:s_end span_id=1
EOF
check_eq "with --sched, an async span is not given its thread's time" '0 0 0 1000' "$(slowest 2>/dev/null)"
check_eq '... nor are spans that cross, and the parts add up' '410 10 0 0 400' \
	"$(query 'select(.name == "t:turn") | "\(.total_ns) \(parts)"' 2>/dev/null)"

tap_done
