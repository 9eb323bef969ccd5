#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Ten minutes of the stress test beside a process that fills its lanes with random bytes.
# The module is reloaded after each of the seeds.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

built=$LTT_BUILD/selftests/lanes
export LTT_STRESS_SECONDS=60

reload()
{
	rmmod ltt && insmod "$LTT_MODULE"
}

for seed in 1 2 3 4 5 6 7 8 9 10; do
	LTT_SEED=$seed "$built/garbage_test" -t random_bytes_harm_no_other_process_and_no_count >&2 &
	check "seed $seed: the stress test's counts add up" env LTT_SEED=$seed "$built/stress_test"
	check "seed $seed: random bytes harm nobody else" wait $!
	check "seed $seed: the module is reloaded" reload
done
tap_done
