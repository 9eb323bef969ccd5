#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each question in answers.rst gets its answer from one command.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# output_of COMMAND: what it printed
output_of()
{
	awk -v command="\$ $1" '/^\$ / { wanted = $0 == command; next } wanted' "$LTT_SHARED/answers.txt"
}

check_eq 'show request 13' \
	'request_begin query_begin query_end sold query_begin query_end request_end' \
	"$(output_of "ltt print --where 'id == 13' before" | sed 's/.*:\([a-z_]*\).*/\1/' | words)"
check_eq 'latency by command' '"buy" 60 "search" 120 "show" 120' \
	"$(output_of 'ltt stats --by command before' | awk '$1 == "shop:request" { print $2, $3 }' | sort | words)"
check_match 'is it better now? It names the step' \
	'shop:request +before +120 .* Faster, beyond the noise.* is in db:query \(calls went from 9 to 2\)' \
	"$(output_of "ltt diff --where 'command == \"search\"' before after" | words)"
check_eq 'the table has the spans of request 13' 'db:query db:query shop:request' \
	"$(output_of "ltt spans --where 'id == 13' before" | grep -oE '(db|shop):[a-z]+' | words)"
tap_done
