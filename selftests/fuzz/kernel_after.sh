#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What kernel_test.sh recorded.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

# Two traces stamp an event apart. The values stay text, as jq would round them.
without_times()
{
	sed 's/^{"time_ns":[0-9]*,"cpu":[0-9]*,//'
}

check 'any schema and values survive the kernel' \
	/usr/bin/python3 -B "$LTT_SRC/selftests/fuzz/through_kernel.py" check "$LTT_SHARED/fuzz/trace"
check_eq 'tail gives a valid object for each' 200 "$(jq -s length "$LTT_SHARED/fuzz/tail.json")"
without_times <"$LTT_SHARED/fuzz/tail.json" >from-tail
ltt print --json "$LTT_SHARED/fuzz/trace" | without_times >from-print
check 'tail and print agree' cmp from-tail from-print
tap_done
