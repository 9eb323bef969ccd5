#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the programs as built against LTTng, with LTTng. babeltrace2 must print
# the same levels, names and values for that trace as for ltt's.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

# same VARIANT PROVIDERS COUNT: both have COUNT events, so silence cannot pass
# shellcheck disable=SC2317 # called by check
same()
{
	grep -a "^[A-Z_]* $2" lttng >expected
	grep -a "^[A-Z_]* $2" "$1" >actual
	[ "$(wc -l <expected)" -eq "$3" ] && diff -a expected actual
}

check "LTTng records its build" "$LTT_SRC/selftests/lttng-record.sh" \
	-e 'like_*,classes_*,cxx:*,fields:*,lttng_ust_tracef:*,lttng_ust_tracelog:*' \
	real.trace "$here/programs.sh" real
events real.trace >lttng

# The programs that LTTng has just recorded, as ltt recorded them
variants="$variants real"
for variant in $variants; do
	events "$LTT_SHARED/lttng/$variant" >"$variant"
	total=0
	while read -r program providers count; do
		[ -e "$built/$variant/$program" ] || continue
		check "$variant: $program prints as with LTTng" \
			same "$variant" "$providers" "$count"
		total=$((total + count))
	done <<-EOT
		ceph like_ceph: 4
		classes classes_ 2
		cxx cxx: 1
		fields fields: 37
		habits like_habits: 6
		messages lttng_ust_ 14
		qemu like_qemu: 2
		qt like_qt: 1
		ros2 like_ros2: 2
		tor like_tor: 2
	EOT
	check_eq "$variant: no other event, and no warning" $total "$(wc -l <"$variant")"
done
tap_done
