#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What months_slow.sh recorded.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

enter_traces

check_eq '--where keeps whole the spans that outlast thousands of threads' '5500 test:job 2 test:run' \
	"$(ltt spans --json threads | jq -r 'select(.duration_ns).name' | sort | uniq -c | xargs)"
check_eq 'and no others' '11004 0' "$(counted threads)"
tap_done
