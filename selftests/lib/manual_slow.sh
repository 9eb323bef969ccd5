#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The commands and the code of the page on instrumenting do what it shows.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

export PKG_CONFIG_PATH="$LTT_BUILD/lib/pkgconfig"
"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/instrumenting.rst" >output 2>&1
check_eq 'every command succeeds' 0 $?
output=$(cat output)
check_match 'ltt list' '^cache:miss  debug    string key, s32 size$' "$output"
check_match 'babeltrace2' 'cache:miss: .*\{ key = "colour", size = 64 \}$' "$output"
check_match 'a row for each name of query' '^db:query users  *1 ' "$output"
check_eq 'the queries end in the order in which they began' 'db:query orders 40,db:query users 3' \
	"$(ltt stats --json loop-trace |
		jq -r 'select(.type == "span") | .slowest[] | select(.end_fields.rows) | "\(.name) \(.end_fields.rows)"' |
		sort | paste -sd ,)"
check_match 'the debug line' '^\[debug\] main: Tracepoint opened from subsystem circuit hit\.$' "$output"
check_match 'gdb' '^.1 = 3$' "$output"
tap_done
