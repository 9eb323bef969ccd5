#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A virtual machine may have many more possible CPUs than present ones.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

cat >guest.sh <<'SCRIPT'
cat /sys/devices/system/cpu/possible
cd /tmp
setpriv --reuid=1000 --regid=1000 --clear-groups sh -c '
	ltt start first && ltt start second && ltt record -- ltt emit demo:hello n=1
	ltt start large --buffer 64M' 2>&1
SCRIPT
output=$(KERNEL=debian-6.1 APPEND=possible_cpus=128 "$LTT_SRC/selftests/qemu/boot.sh" 'sh guest.sh')
check_match 'the guest has 128 possible CPUs' '^0-127' "$output"
check_match "the defaults work for an ordinary user, in three traces at once" \
	'^ltt record: 1 event, 0 lost' "$output"
check_match 'and the quota still holds' 'buffers of 64.* are over your quota' "$output"
tap_done
