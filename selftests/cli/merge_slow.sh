#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# One program, recorded by ltt and by real LTTng at once.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

check 'both record' ltt record -o ltt -- \
	"$LTT_SRC/selftests/lttng-record.sh" -e 'lttng_ust_tracef:*' lttng two-tracers
keep_traces
tap_done
