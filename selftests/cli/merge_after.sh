#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What merge_slow.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

check_eq 'babeltrace2 merges the two traces in order, with no warning' "$(seq 0 19)" \
	"$(babeltrace2 ltt lttng 2>&1 | sed 's/.*msg = "\([0-9]*\)".*/\1/')"
tap_done
