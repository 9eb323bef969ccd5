#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The commands of the page on watching do what it shows.

# shellcheck source=selftests/watch/lib.sh
. "$LTT_SRC/selftests/watch/lib.sh"

"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/watch.rst" >transcript 2>&1
check_eq 'every command succeeds' 0 $?
check_match 'the crash is named' \
	'^ltt stats: incidents/1 was set off at [0-9-]{10} [0-9:.]{18} by linux:exit in sh [0-9/]+: code=0 signal=11 \(--when ' \
	"$(cat transcript)"
check 'no trace is left in the kernel' eventually no_traces
tap_done
