#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Registration takes time in proportion to the events, in a guest that counts instructions.
# shellcheck disable=SC2046

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# Each is copied and run once first, so that no page has to come from the host.
set -- $(ICOUNT=1 KERNEL=debian-6.1 "$LTT_SRC/selftests/qemu/boot.sh" "
	for n in 400 2000; do
		cp '$bin'/many-\$n /tmp && /tmp/many-\$n >/dev/null && /tmp/many-\$n
	done" | tr -d '\r')
tap_note "instructions: $1 for 400 events, $2 for 2,000"
check 'five times the events take more' test "$2" -gt $((2 * $1))
check 'but at most six times as long' test "$2" -le $((6 * $1))
tap_done
