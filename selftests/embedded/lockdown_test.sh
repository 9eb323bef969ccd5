#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Debian locks its kernel down under Secure Boot. That cannot be undone, and no
# unsigned module loads afterwards, so this is a guest's last test.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

readonly DEBUGFS=/sys/kernel/debug LOCKDOWN=/sys/kernel/security/lockdown
writer=$LTT_BUILD/selftests/embedded/writer

mount -t securityfs none /sys/kernel/security
for level in integrity confidentiality; do
	out=$LTT_SHARED/lockdown/$level
	mkdir -p "$out"
	echo $level >$LOCKDOWN
	check_match "the kernel is locked down for $level" "\[$level\]" "$(cat $LOCKDOWN)"
	check_match "debugfs refuses other files" 'not permitted' \
		"$(cat $DEBUGFS/fault_around_bytes 2>&1)"

	check 'ltt record runs' ltt record -o "$out/recorded" -- \
		sh -c "'$writer' >'$out/recorded.writer'"

	check 'a flight recorder starts' ltt start locked -a
	"$writer" >"$out/named.writer"
	check_match 'debugfs lists its facilities' typed_words "$(cat $DEBUGFS/ltt/facilities)"
	check 'it gives a snapshot' ltt snapshot locked -o "$out/snapshot"
	check 'cp -r copies it' cp -r $DEBUGFS/ltt/traces/locked "$out/raw"
	check 'it stops' ltt stop locked
done
tap_done
