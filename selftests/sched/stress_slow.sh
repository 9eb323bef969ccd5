#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Ten minutes of the stress test, while the command records the whole machine and so itself.
# The module is reloaded after each of the seeds.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

export LTT_STRESS_SECONDS=60

reload()
{
	rmmod ltt && insmod "$LTT_MODULE"
}

for seed in 1 2 3 4 5 6 7 8 9 10; do
	rm -rf trace
	check "seed $seed: every history is possible" env LTT_SEED=$seed \
		ltt record --sched -a -e 'warm:*' -o trace -- "$LTT_BUILD/selftests/sched/stress_test"
	check "seed $seed: the recorder has its own wake-ups" \
		test "$(ltt print -e linux:wakeup trace | grep -cm 1 '  ltt [0-9]')" = 1
	check "seed $seed: the module is reloaded" reload
done
tap_done
