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

read -r kept lost _ <<-EOF
	$(tally lossy)
