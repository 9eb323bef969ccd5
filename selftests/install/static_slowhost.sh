#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# `make static` gives an ltt that runs on ARM with no library at all.

# shellcheck source=selftests/install/lib.sh
. "$LTT_SRC/selftests/install/lib.sh"

"$LTT_SRC/tools/need-packages.sh" gcc-arm-linux-gnueabihf libc6-dev-armhf-cross qemu-user
stored=$LTT_SRC/selftests/cli/format-1
program=build/static/arm-linux-gnueabihf/bin/ltt

check 'it builds' make -C "$LTT_SRC" O="$PWD/build" static CROSS_COMPILE=arm-linux-gnueabihf-
check_match 'for ARM' 'Machine: +ARM$' "$(readelf -h $program)"
check_match 'statically' 'no dynamic section' "$(readelf -d $program)"
check 'in under 1 MiB' test "$(stat -c %s $program)" -lt $((1 << 20))
check 'it converts a raw trace' qemu-arm $program convert "$stored/raw" -o trace
check_prints "as the host's ltt does" "$(ltt print --json "$stored/raw")" ltt print --json trace
for command in print stats; do
	check_prints "it has $command" "$(ltt $command --json trace)" qemu-arm $program $command --json trace
done
check_match 'a missing compiler is named' 'There is no none-gcc' \
	"$(make -C "$LTT_SRC" O="$PWD/build" static CROSS_COMPILE=none- 2>&1)"
tap_done
