#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

make -s -C "$LTT_SRC" O="$LTT_BUILD" demo >out
check_eq 'make demo succeeds' 0 $?
check_match 'it shows a probe' '^LTT_EVENT\(scan, found' "$(cat out)"
check_match 'it prints typed events' 'file:summed .*crc' "$(cat out)"
check_match 'it ends with a histogram' '#|█' "$(sed -n '/^kv:request: /,$p' out)"
check_match 'and with the cause of a slow request' \
	'% +blocked in futex.* woken by kv-saver [0-9/]+ in store:save ' "$(sed -n '/^Slowest:/,$p' out)"
check_match 'it leaves a report, which has that cause too' \
	'"text":"blocked in futex[^"]* woken by kv-saver ' "$(cat "$LTT_BUILD/demo-trace.html")"
check_eq 'the trace stays on the host, with an event for each file' \
	"$(find "$LTT_SRC/libltt-user" -type f | wc -l)" \
	"$(babeltrace2 "$LTT_BUILD/demo-trace" | grep -c ' file:summed: ')"
tap_done
