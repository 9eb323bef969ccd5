#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Where the kernel has no ltt, the crate does nothing, and can say why.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

# shellcheck disable=SC2317 # called by the checks
without_ltt()
{
	if [ -e /dev/ltt ]; then
		unshare -rm sh -c 'mount -t tmpfs none /dev && exec "$@"' sh "$@"
	else
		"$@"
	fi
}

check_empty 'every macro, and the layer, runs in silence' without_ltt "$bin/cases" \
	syntax generic spans values fork allocator layer layer-names layer-spans layer-values
check_prints 'no argument is evaluated, and the cause can be learnt' \
	'cannot register late:asked: the kernel has no ltt' without_ltt "$bin/cases" quiet error
tap_done
