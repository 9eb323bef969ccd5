#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What killed_slow.sh left.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

enter_traces

# broken DIR...: names what does not open, or lacks events between its first and last
broken()
{
	for trace; do
		[ "$(find "$trace" -mindepth 1 -maxdepth 1 ! -name .replaced | wc -l)" -le 3 ] ||
			echo "$trace holds too much"
		set -- "$trace"/*/
		[ -d "$1" ] || continue
		each_alone "$trace" | grep -v '^[0-9]* 0$'
		babeltrace2 "$trace" >/dev/null || echo "$trace fails in babeltrace2"
		ltt stats "$trace" >/dev/null 2>&1 || echo "$trace fails in ltt"
		[ -d "$trace/.replaced" ] || [ "$(runs "$trace" 2>/dev/null | wc -l)" -eq 1 ] ||
			echo "$trace has a gap"
	done
}

check_empty 'after a kill at any step, every folder opens, and so does their parent' broken killed/*
check_empty 'also with --force' broken forced/*
tap_done
