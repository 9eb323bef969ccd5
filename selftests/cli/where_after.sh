#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What where_test.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

check_eq 'each end has followed its beginning, and babeltrace2 sees no loss' \
	"$(seq 1 4 599 | awk '{
		print "test:request_begin: { span_id = " $1 + 1 ", id = " $1 " }"
		print "test:request_end: { span_id = " $1 + 1 ", status = 200 }"
		if ($1 == 5)
			print "test:step: { seq = 6 }"
	}')" "$(events some)"

tally lossy >counts
read -r kept lost _ <counts
check 'some were lost' test "${lost:-0}" -gt 0
check_eq '... and the count is of those alone, beside every other one of the rest' \
	$(((5000 - lost + 1) / 2)) "$kept"
check_eq 'the last events of a wrapped buffer' '10 0 1' "$(tally last)"
check_match "the scheduler's events all stay" 'linux:on_cpu .*test:request_begin .*linux:exit' "$(names sched)"

check_eq 'tail shows a span that matches by its end then, and the others as they come' \
	'request_begin 1 request_end 1 request_begin 2 request_end 2 step 2 request_begin 5 request_end 5' \
	"$(jq -r '"\(.event) \(.fields.span_id // .fields.seq)"' tail.json | xargs)"
tap_done
