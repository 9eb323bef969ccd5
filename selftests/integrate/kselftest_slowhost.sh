#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# In an integrated tree, the kernel's own Makefiles build the ABI's tests and run them.

# shellcheck source=selftests/integrate/tree.sh
. "$LTT_SRC/selftests/integrate/tree.sh"

readonly SELFTESTS=(make -s -C linux/tools/testing/selftests TARGETS=ltt)

copy_tree 6.12 linux || exit
check 'make integrate' ltt_make integrate linux
"${SELFTESTS[@]}" -j"$(nproc)" >build.log 2>warnings
check_eq 'the tests build without a warning' '0' "$?$(cat warnings)"

for test in linux/tools/testing/selftests/ltt/*_test.c; do
	check "${test##*/} is built" test -x "${test%.c}"
done

# Two will do, as the matrix runs them all.
KERNEL=small-6.12 "$LTT_SRC/selftests/qemu/boot.sh" \
	"${SELFTESTS[*]} run_tests TEST_GEN_PROGS='register_test write_test'" >log
for test in register_test write_test; do
	check_match "$test passes" "^ok [0-9]+ selftests: ltt: $test\$" "$(cat log)"
done
tap_done
