#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Servers whose 1,000 requests overlap. requests_after.sh reads the trace.
# shellcheck disable=SC2016

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# By level, so that an end which lacked its span's would be missed.
for option in '' --no-lanes; do
	check "every server is recorded $option" record "requests$option" -l info $option -- \
		sh -ec 'for server in "$0"/requests-*; do "$server"; done >bounds' "$bin"
	cp bounds "$traces/requests$option.bounds"
done
tap_done
