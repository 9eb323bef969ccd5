#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records a program whole, and with some of LTTng's filters. filters_after.sh reads the traces.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

out=$LTT_SHARED/filters
mkdir -p "$out"
check 'the program is recorded' ltt record -o "$out/all" -- "$built/gcc/filters"
for number in 2 3; do
	check "... and with filter $number" ltt record -o "$out/$number" \
		--where "$(sed -n "${number}p" "$here/filters/filters.txt")" -- "$built/gcc/filters"
done
tap_done
