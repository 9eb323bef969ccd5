# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
#
# Sourced by guest.sh, to make the host's systemd process 1. It gets a journal and a bus, but
# no udev, and none of the host's services or settings. Add units to /etc/systemd/system.

prepare_systemd()
{
	local units=/run/ltt/units wants=/etc/systemd/system/multi-user.target.wants folder

	mkdir $units &&
		(cd /lib/systemd/system && cp ./*.target ./*.slice systemd-journald.s* dbus.s* $units) &&
		busybox mount --bind $units /lib/systemd/system || return
	for folder in /etc/systemd /lib/systemd/system-generators /var; do
		busybox mount -t tmpfs -o mode=755 tmpfs $folder || return
	done
	mkdir -m 1777 /var/tmp && ln -s /run /var/run &&
		mkdir -p /var/lib /var/log $wants &&
		ln -s /lib/systemd/system/systemd-journald.service /lib/systemd/system/dbus.service $wants
}

# If the host is a container, its files would make systemd take the guest for one.
become_systemd()
{
	exec env -i container= /lib/systemd/systemd --unit=multi-user.target --show-status=no
}

await_systemd()
{
	until systemctl is-active --quiet multi-user.target 2>/dev/null; do
		sleep 0.2
	done
}
