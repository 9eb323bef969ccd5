#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt print --json agrees with babeltrace2 on traces that the kernel recorded.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

cd "$LTT_SHARED/json" || exit
check_agrees 'every kind of field' fields
check_agrees 'a trace with losses' lossy
check_agrees 'both at once' fields lossy
check_eq 'stats accounts for each of 4,000 events, some as lost' '[4000,true]' \
	"$(ltt stats --json lossy | jq -c 'select(.type == "total") | [.count + .lost_events, .lost_events > 0]')"

tap_done
