#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The tutorial finds the cause that it says it does.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

cp -R "$LTT_SHARED"/tutorial/* .

# output_of COMMAND: what it printed in the tutorial
output_of()
{
	awk -v command="\$ $1" '/^\$ / { wanted = $0 == command } wanted' transcript
}

# A busy host can stall any request for any time, so the three slowest are whichever they were.
check_eq 'ltt stats names the slowest requests, as babeltrace2 times them' \
	"$(babeltrace2 --clock-cycles --no-delta ltt-trace | tr -d '[]' | awk '
		/ kv:request_begin: / { began = $1 }
		/ kv:request_end: / { printf "%.0f id=%d\n", $1 - began, ++id }' |
		sort -s -k 1,1nr | head -n 3 | cut -d ' ' -f 2)" \
	"$(output_of 'ltt stats' | sed -n '/^kv:request: /,/^$/p' | grep -oE 'id=[0-9]+')"

# span TRACE NAME FILTER: with the slowest thousand, where a few stalls change nothing
span()
{
	ltt stats --json -n 1000 "$1" | jq -c "select(.name == \"$2\") | $3"
}
check_eq 'each request that found the list full is among the slow ones, with its steps' \
	"$(seq 303 300 2703 | sed 's/$/ store:find store:insert/')" \
	"$(span ltt-trace kv:request '.slowest[] | select(.fields.id % 300 == 3 and .fields.id > 3) |
		[.fields.id] + ([.steps[].name] | sort) | map(tostring) | join(" ")' | tr -d '"' | sort -n)"
check_eq '... and the cause is a sort of the whole table' "$(seq -f '[100,"store:sort",%.0f]' 100100 100 100900)" \
	"$(span ltt-trace store:insert '.slowest[] | select(.longest_step) |
		[.fields.waiting, .longest_step.name, .longest_step.fields.items]' | sort)"
check_match 'nine in 3,000 sort' '^kv:request +3,000 .* store:sort +9 ' \
	"$(output_of 'ltt stats' | grep -E '^(kv:request|store:sort) ' | sort | words)"
check_eq "ltt print shows that request's events" \
	'request_begin find_begin find_end insert_begin sort_begin sort_end insert_end request_end' \
	"$(output_of "ltt print --time delta --where 'id == 303'" | grep -oE '[a-z]+_(begin|end)' | words)"
check_eq 'the timeline has every span' 7009 "$(jq '[.traceEvents[] | select(.ph == "X")] | length' timeline.json)"

# A stall only adds time, so these fail only if every request, or every short sort, has one.
sort_ns=$(span ltt-trace store:sort .min_ns)
check 'such a sort takes as long as a hundred quick requests, at least' \
	test "$sort_ns" -gt $((100 * $(span ltt-trace kv:request .min_ns)))
check 'the cure makes sorting ten times faster, at least' \
	test "$sort_ns" -gt $((10 * $(span merged store:sort .min_ns)))

check_eq 'with --sched, the request after the save is blocked by the thread that saves' \
	'[true,"futex","kv-saver","store:save"]' \
	"$(span saving kv:request '.slowest[] | select(.fields.id == 1001) |
		[.blocked_ns > .running_ns] + (.blocked_in[0] | [.call, .woken_by.comm, .woken_by.span.name])')"
check_match '... as the text says' \
	'% +blocked in futex\(0x[0-9a-f]+\), woken by kv-saver [0-9/]+ in store:save items=100333$' \
	"$(output_of 'ltt stats -n 1 saving')"
check_eq 'the file has every item that was there by then' 100333 "$(sort -u kv-server.save | wc -l)"

for option in '' --merge; do
	check_eq "the server${option:+ with $option} finds every key again" "$(seq 350)" \
		"$({ seq 350 | sed 's/.*/put &z &/; 1~2s/ / z/' && seq 350 | sed 's/.*/get &z/; 1~2s/ / z/'; } |
			"$LTT_BUILD/examples/kv-server" $option | grep -v ok)"
done

tap_done
