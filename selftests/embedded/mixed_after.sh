#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/embedded/traces.sh
. "$LTT_SRC/selftests/embedded/traces.sh"

for bits in 32 64; do
	check_writer "the $bits-bit build" "$LTT_SHARED/mixed/trace" "$LTT_SHARED/mixed/$bits"
done
tap_done
