#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/preload/lib.sh
. "$LTT_SRC/selftests/preload/lib.sh"

check "the programs run with LTTng's names" ltt record -o ours --lttng --with malloc,mutex -- sh -ec "
	allocs few >allocs.ours
	waits few >waits.ours
	cp '$programs/waits' all-waits
	./all-waits"
rm all-waits
keep_traces
tap_done
