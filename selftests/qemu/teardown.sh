#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Runs last in every guest: the module unloads, and the kernel has had nothing to report.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"
# shellcheck source=selftests/qemu/reports.sh
. "$LTT_SRC/selftests/qemu/reports.sh"

readonly KMEMLEAK=/sys/kernel/debug/kmemleak

# The last test's processes may still be on their way out.
unload()
{
	for _ in $(seq 60); do
		rmmod ltt && return
		sleep 1
	done
	return 1
}

# kmemleak ignores what is younger than five seconds, and reports at the second sight.
leaks()
{
	sleep 6
	echo scan >$KMEMLEAK && echo scan >$KMEMLEAK && cat $KMEMLEAK || echo 'kmemleak is off'
}

[ -z "$LTT_MODULE" ] || check 'the module unloads' unload
if [ -n "${LTT_DEBUG_KERNEL-}" ]; then
	check_eq 'kmemleak finds nothing' '' "$(leaks)"
	check_match 'lockdep is still on' 'debug_locks: +1' "$(cat /proc/lockdep_stats)"
fi
if [ -e /proc/cpu/alignment ]; then
	check_match 'the kernel made no unaligned access' '^System:[[:space:]]+0 ' \
		"$(cat /proc/cpu/alignment)"
fi
check_eq 'the kernel reports nothing' '' \
	"$({ dmesg || echo 'BUG: no log'; } | grep -E -A 30 "$KERNEL_REPORTS")"
tap_done
