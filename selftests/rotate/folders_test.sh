#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Rotation in brief. thousand_slow.sh and trouble_slow.sh go further.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

record_blocking sized --buffer 16k --rotate-size 16k -- writer count 4000
record_blocking kept --buffer 16k --rotate-size 4k --keep 3 -- taskset 1 writer count 2000
record_blocking spans --buffer 16k --rotate-size 4k -- writer requests 150
ltt record -o lossy --buffer 16k --rotate-size 4k -- writer threads 10000 2 2>lossy.log

check_harmless 'a rotated recording is not replaced unasked' '^125 .*already holds a trace' kept \
	ltt record -o kept --rotate-size 4k -- true
keep_traces
tap_done
