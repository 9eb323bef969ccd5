#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt stats shows each job of flow_test.sh as one flow through the three languages.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

ltt stats "$LTT_SHARED/jobs" >text
ltt stats --json "$LTT_SHARED/jobs" | grep '"type":"flow"' >ways

check_match 'the text names the way' '^Flows through submit -> python[0-9.]* -> cases: 2 finished$' \
	"$(cat text)"
check_eq 'there is no other way' 1 "$(wc -l <ways)"
check_eq 'each job is one flow, whatever its size' '7 18446744073709551615' \
	"$(grep -o '"flow":[0-9][0-9]*' ways | cut -d : -f 2 | sort -n | xargs)"
check_eq 'each has its three steps, in three processes' 'job:submit job:resize job:store 3' \
	"$(jq -r '.slowest[].steps | "\(map(.name) | join(" ")) \(map(.pid) | unique | length)"' ways | uniq)"
check_eq 'the steps and the two waits between them add up to the flow' 'true true' \
	"$(jq '.slowest[] | .duration_ns == ([.steps[].duration_ns, .steps[1, 2].wait_ns] | add) and
		.steps[1].wait_ns > 0 and .steps[2].wait_ns > 0' ways | xargs)"
tap_done
