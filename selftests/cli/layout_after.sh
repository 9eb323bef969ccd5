#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What layout_slow.sh left.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

# with_ids DIR [ID]: how many of its events have vpid and vtid
with_ids()
{
	details "$1" | grep -c ": { vpid = ${2:-[1-9][0-9]*}, vtid = ${2:-[1-9][0-9]*}, procname = \"writer\" }"
}

check_eq "record gives the writer's ids" 3 "$(with_ids plain "$(cat pid)")"
check 'rotation made several folders' test -d rotated/000002
check_eq 'and all have the layout' 600 "$(with_ids rotated)"
check_eq 'ltt joins them' 600 "$(ltt print rotated | grep -c ' test:count ')"
check_eq "so has SIGUSR2's snapshot" 1 "$(with_ids flight/000001)"
rm -r flight/000001
check_eq 'and the trace beside it' 1 "$(with_ids flight)"
check_eq "and watch's" 3 "$(with_ids watched/1)"
check_eq "and snapshot's" 3 "$(with_ids snapshot)"
tap_done
