#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The benchmark's targets that need no peer. They are counts of instructions, which repeat.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

BENCH_OUT=$PWD/bench TRACERS=loop,ioctl,disabled,lane,typed SIZES=16 \
	"$LTT_SRC/selftests/bench/bench.sh" device switch >table
tap_result $? 'the benchmark runs, and misses no target'
tap_note "$(cat table)"

for target in 'disabled: instructions' 'by lane: instructions' 'by device: instructions' \
	'by lane, four for each wake-up, by a writer' 'a switch between untraced threads' \
	'the same while no trace allows lanes'; do
	check_match "$target" "^ *$target.* met$" "$(cat table)"
done
tap_done
