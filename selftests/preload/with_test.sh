#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records with each library. The programs are descendants of COMMAND, and check their own results.

# shellcheck source=selftests/preload/lib.sh
. "$LTT_SRC/selftests/preload/lib.sh"

check 'the programs run with all three libraries' ltt record -o all --with $all -- sh -ec "
	allocs >allocs.out
	waits >waits.out
	cd '$programs'
	calls ./one.so ./two.so ./stripped.so
	throws-clang++"
keep_traces
tap_done
