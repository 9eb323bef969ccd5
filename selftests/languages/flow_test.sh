#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Two jobs pass through pipes from C to Python and on to Rust. flow_after.sh reads the trace.
# shellcheck disable=SC2016

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

check 'the three programs are recorded' ltt record -o jobs -- sh -c '
	"$LTT_BUILD/selftests/languages/submit" 7 18446744073709551615 |
		"$0" -S "$LTT_SRC/selftests/languages/resize.py" |
		"$LTT_BUILD/rust/target/debug/cases" flow' "$python"
cp -R jobs "$LTT_SHARED/jobs"
tap_done
