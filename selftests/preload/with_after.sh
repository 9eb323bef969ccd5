#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/preload/lib.sh
. "$LTT_SRC/selftests/preload/lib.sh"

enter_traces
check_eq "each allocation is there once, from before main() on, and none of ltt's own" \
	"$(cat allocs.out)" "$(fields all allocs 'libc:*')"
check_eq 'only real waits are spans, with their mutex and status' "$(cat waits.out)" \
	"$(fields all waits 'mutex:*' | sed 's/.*=//' | paste -d ' ' - -)"
check_match 'stats counts them' '^mutex:wait +6 ' "$(ltt stats all)"

offset()
{
	nm "$programs/one.so" | sed -n "s/^0*\(.*\) t $1\$/0x\1/p"
}

check_eq 'calls nest as they ran, under their names' \
	"$(sed "s/@start/$(offset plugin_start)/; s/@inner/$(offset inner_one)/" \
		"$LTT_SRC/selftests/preload/calls.expected")" "$(calls all calls)"
check_eq "a library's constructor has its name" start_early "$(calls all allocs)"
check_eq 'names of C++ are demangled, and an exception ends its spans' \
	"$(printf '%s\n' main '  shop::cart<int>::add(int)' '  f')" "$(calls all throws-clang++)"
check_match 'stats shows a function by name' '^function:call jumped_over +3 ' "$(ltt stats all)"
tap_done
