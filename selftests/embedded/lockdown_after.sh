#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/embedded/traces.sh
. "$LTT_SRC/selftests/embedded/traces.sh"

for level in integrity confidentiality; do
	out=$LTT_SHARED/lockdown/$level
	check_writer "$level, recorded" "$out/recorded" "$out/recorded.writer"
	check_writer "$level, snapshot" "$out/snapshot" "$out/named.writer"
	check "$level: the copy converts" ltt convert "$out/raw" -o $level
	check_writer "$level, copied" $level "$out/named.writer"
done
tap_done
