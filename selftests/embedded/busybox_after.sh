#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/embedded/traces.sh
. "$LTT_SRC/selftests/embedded/traces.sh"

for copy in first second; do
	raw=$LTT_SHARED/busybox/$copy
	check "the host converts the $copy copy" ltt convert "$raw" -o $copy
	check_writer "the $copy copy" $copy "$raw.writer"
	check_eq "ltt print finds those events in the raw folder, and no others" \
		"$(wc -l <expected)" "$(ltt print --json -e '*_words:*' "$raw" | wc -l)"
done
tap_done
