#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The commands of the page on recording do what it shows.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/recording.rst" >transcript 2>&1
check_eq 'every command succeeds' 0 $?
output=$(cat transcript)
check_match record '^ltt record: 1 event, 0 lost, [0-9.]+ KiB in ltt-trace$' "$output"
check_match babeltrace2 ' backup:started: .*\{ disk = "sda" \}$' "$output"
check_match tail '^[0-9:.]+ +cpu[0-9]+ +ltt [0-9/]+ +backup:started +disk="sda"$' "$output"
check_match 'tail --sched' '^[0-9:.]+ +cpu[0-9]+ +sh [0-9/]+ +linux:exit +code=3 signal=0$' "$output"
check_match 'a crash' '^[0-9:.]+ +cpu[0-9]+ +sh [0-9/]+ +linux:exit +code=0 signal=11$' "$output"
check_match status ' flight +0 +all +overwrite +debug +8192 +1 +0 +0 +0 +- +-e "backup:\*"$' "$output"
check_match snapshot '^ltt snapshot: 1 event, 0 lost, .* in incident$' "$output"
check_match convert '^ltt convert: 1 event, 0 lost, .* in trace$' "$output"
check 'no trace is left in the kernel' eventually no_traces
tap_done
