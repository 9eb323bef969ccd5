#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Each way of writing a running trace follows --lttng.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

has_snapshot()
{
	grep -qs 'snapshot of' flight.log
}

# shellcheck disable=SC2016 # for the inner shell
check 'record' ltt record --lttng -o plain -- sh -c 'echo $$ >pid && exec writer count 3'
check 'with rotation' ltt record --lttng -o rotated --rotate-size 4k --mode block --wait 10 \
	--buffer 16k -- writer count 600

converse ltt record --lttng -o flight --mode overwrite -- writer echo 2>flight.log
hear && say one && kill -USR2 "$partner"
check 'with SIGUSR2' eventually has_snapshot
hang_up

ltt start named
ltt watch named --lttng --when 'seq == 2' --max 1 -o watched 2>watched.log &
eventually grep -qs watching watched.log
writer count 3
check 'watch' wait $!
check 'snapshot' ltt snapshot named --lttng -o snapshot
ltt stop named
keep_traces
tap_done
