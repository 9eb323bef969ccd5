#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The headers' assembly suits other machines, and `ltt list` reads what is built for them.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

machines='i686-linux-gnu arm-linux-gnueabihf aarch64-linux-gnu'
# shellcheck disable=SC2046,SC2086
"$LTT_SRC/tools/need-packages.sh" $(printf 'g++-%s ' $machines) >&2

names()
{
	ltt list "$1" | cut -d' ' -f1
}

probes()
{
	readelf -n "$1" | awk '$1 == "Provider:" { provider = $2 } $1 == "Name:" { print provider ":" $2 }' |
		LC_ALL=C sort -u
}

# try COMPILER LEVEL NATIVE SOURCE...
try()
{
	cross=$1 level=$2 native=$3
	shift 3
	rm -f built.so
	check "$cross $level builds with no warning" compile "$cross" "$level" -Wall -Wextra -Werror \
		-DLTT_USE_KERNEL -DLTT_USE_USDT -shared -fPIC -o built.so "$@"
	check_eq "$cross $level: every event is listed" "$(names "$native")" "$(names built.so)"
	check_eq "$cross $level: and has a probe" "$(names "$native" | uniq)" "$(probes built.so)"
}

for machine in $machines; do
	for optimisation in -O0 -O2; do
		try "$machine-gcc" $optimisation "$bin/fields" "$here"/programs/fields*.c
		try "$machine-g++" $optimisation "$bin/cxx-g++" "$here"/programs/cxx*.cpp
	done
done
tap_done
