#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the programs as built against ltt. compare_after.sh reads the traces.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

mkdir -p "$LTT_SHARED/lttng"
check "as built against LTTng, the programs run under ltt record --lttng" \
	ltt record --lttng -o "$LTT_SHARED/lttng/real" -- "$here/programs.sh" real
for variant in $variants; do
	check "$variant: the programs run under ltt record" \
		ltt record -o "$LTT_SHARED/lttng/$variant" -- "$here/programs.sh" "$variant"
done
tap_done
