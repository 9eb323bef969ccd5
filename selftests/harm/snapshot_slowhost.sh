#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt snapshot` saves 64 MiB from each of 8 CPUs while their writers wrap, from inside a memory
# cgroup of under 8 MiB.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

here=$LTT_SRC/selftests/harm
PATH=$PATH:/usr/sbin

# unpack DRIVER: lists it in the file "drivers", after those that it needs
unpack()
{
	[ ! -e "$1.ko" ] || return 0
	for needed in $(modinfo -b "$kernel" -k "$release" -F depends "$1" | tr , ' '); do
		case $needed in virtio*) ;; *) unpack "$needed" ;; esac
	done
	xz -dcf "$(modinfo -b "$kernel" -k "$release" -n "$1")" >"$1.ko" && echo "$1.ko" >>drivers
}

verify()
{
	{ babeltrace2 snapshot 2>warnings || echo failed; } |
		"$LTT_BUILD/selftests/harm/wide" verify >cpus
}

kernel=$("$here/../qemu/fetch.sh" kernel linux-headers-amd64)
release=$(cat "$kernel/release")
for driver in virtio_blk crc32c_generic ext4; do
	unpack $driver
done
mkfs.ext4 -q disk 1G >&2
cp "$here/snapshot-guest.sh" .
check 'the snapshot succeeds' env KERNEL=debian-6.1 CPUS=8 \
	QEMU_ARGS='-m 3G -drive file=disk,format=raw,if=virtio,cache=unsafe' \
	"$here/../qemu/boot.sh" ./snapshot-guest.sh
check 'nothing is killed for it' grep -x 'oom_kill 0' events
check 'the writers overwrite meanwhile' test "$(cat overwritten)" -gt 0
tap_note "events overwritten meanwhile: $(cat overwritten)"
tap_note "the cgroup's peak, with the page cache: $(cat peak) bytes"
tap_note "without clean pages, the most in $(wc -l <samples) samples: $(tail -n 1 samples) bytes"

debugfs -R 'rdump snapshot .' disk >&2
check 'no event is torn, repeated or left out' verify
check_empty 'babeltrace2 has no warning' cat warnings
tap_note "CPU, first event, bytes: $(cat cpus)"
check_eq 'each CPU had wrapped, and gives most of its buffer' 8 \
	"$(awk '$2 > 0 && $3 > 48 * 2 ^ 20' cpus | wc -l)"
tap_done
