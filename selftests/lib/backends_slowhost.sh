#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# All 16 choices of back ends with each compiler, optimised at link time.

# shellcheck source=selftests/lib/backends.sh
. "$LTT_SRC/selftests/lib/backends.sh"

mkdir built
for compiler in gcc clang g++ clang++; do
	for program in "$bin"/backends*; do
		choice=${program##*/backends}
		# shellcheck disable=SC2046
		check "$compiler$choice builds with no warning" compile $compiler -Wall -Wextra -Werror \
			-O2 -fPIC -flto -ffunction-sections -fdata-sections \
			$(echo "$choice" | sed 's/-/ -DLTT_USE_/g') "$here/programs/backends.c" \
			-o "built/$compiler$choice" -Wl,--gc-sections,-z,start-stop-gc,--as-needed \
			-L"$LTT_BUILD/lib" -Wl,-rpath,"$LTT_BUILD/lib" -lltt-user -llttng-ust
	done
done
check_backends built/*
tap_done
