#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# programs: selftests/embedded/writer
#
# A 32-bit and a 64-bit build of one program, in one trace

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

out=$LTT_SHARED/mixed
mkdir "$out"

# Each writer reports in one line, and lives until this function ends, and with it their input.
list_facilities()
{
	timeout 1200 head -n 2 pipe >reports
	cp /sys/kernel/debug/ltt/facilities .
}

mkfifo pipe
list_facilities | ltt record -o "$out/trace" -- sh -ec "
	exec 3<&0
	'$LTT_BUILD32/selftests/embedded/writer' <&3 &
	'$LTT_BUILD/selftests/embedded/writer'
	wait \$!" >pipe
check_eq 'ltt record runs both' 0 $?

awk -v out="$out" '{ print >(out "/" $4 * 8) }' reports
read -r id32 _ _ size32 _ <"$out/32"
read -r id64 _ _ size64 _ <"$out/64"
check_eq 'their longs differ' '4 8' "$size32 $size64"
check 'so do their facility ids' test "$id32" -ne "$id64"
check_eq 'the kernel has two untyped facilities' 2 "$(grep -c raw_words facilities)"
check_eq 'and two typed ones' 2 "$(grep -c typed_words facilities)"
tap_done
