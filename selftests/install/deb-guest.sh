#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: deb-guest.sh files|use|remove
#
# The part of deb_slowhost.sh that runs in the Debian system: a listing of its
# files, then one phase for each boot.

readonly UNIT=ltt-flight-recorder

# But for DKMS's key, and what a first boot creates
list_files()
{
	find /boot /etc /usr /var/lib/dkms ! -name 'mok.*' ! -name .updated | LC_ALL=C sort
}

# as_user NAME: a script that the host took from a page
as_user()
{
	runuser -l user -c "sh /test/$1"
}

phase_use()
{
	check_eq 'the guest has no network device' lo "$(ls /sys/class/net)"
	check 'the module was loaded at boot' test -d /sys/module/ltt
	check_empty 'the flight recorder is off until it is enabled' ltt status
	check "an ordinary user compiles and records the README's example" as_user readme
	check_eq 'the trace is theirs' user "$(stat -c %U /home/user/ltt-trace)"
	check 'and the first trace' as_user first-trace
	echo '#include <lttng/tracef.h>
		int main(void) { tracef("hi"); }' >/tmp/tracef.c
	check_empty "a program for LTTng builds against the package's headers" sh -c "exec 2>&1
		cc /tmp/tracef.c -o /tmp/tracef $(pkg-config --cflags --libs ltt-lttng) && /tmp/tracef"
	check_match 'the packaged ltt finds the libraries of --with' 'libc:malloc ' \
		"$(ltt tail --with malloc,mutex,functions -- ls)"
	check_match 'and those of --lttng' '^/usr/lib/[^/]*/ltt/lttng$' \
		"$(ltt tail --lttng -- printenv LD_LIBRARY_PATH)"
	rm -r /home/user/ltt-trace
	check "the Python page's example runs" as_user python
	check_match 'and has its events' 'cache:miss +key="colour" size=64' \
		"$(ltt print /home/user/ltt-trace)"

	check 'the module unloads' rmmod ltt
	check 'and loads again' as_user load
	check 'the flight recorder starts' as_user flight
	check_match "it has kept a user's event" 'backup:failed +disk="sda"' \
		"$(ltt print /home/user/incident)"

	mkdir "/run/systemd/system/$UNIT.service.d"
	printf '%s\n' '[Service]' 'Environment="LTT_OPTIONS=--buffer 16M -l info"' \
		>"/run/systemd/system/$UNIT.service.d/options.conf"
	systemctl daemon-reload
	ltt stop system
	check 'it restarts, also when its trace was stopped by hand' systemctl restart "$UNIT"
	check_match 'it takes options' ' system .* info +16384 ' "$(ltt status)"
}

phase_remove()
{
	check_match 'the flight recorder started at boot' ' system +0 +all +overwrite ' "$(ltt status)"
	ltt emit test:before_upgrade
	check 'ltt-tools upgrades' dpkg -i /home/user/ltt/build/deb/ltt-tools_*.deb
	ltt snapshot system -o /tmp/upgraded
	check_match 'the flight recorder has kept its events' test:before_upgrade \
		"$(ltt print /tmp/upgraded)"

	# Either package may be the first to go.
	check 'the trace is in debugfs' test -e /sys/kernel/debug/ltt/traces/system
	check 'ltt-tools is removed' dpkg -r ltt-tools
	check 'that stops the trace' test ! -e /sys/kernel/debug/ltt/traces/system
	dpkg -i /home/user/ltt/build/deb/ltt-tools_*.deb >&2
	check 'the flight recorder starts again' systemctl start "$UNIT"
	check 'ltt-dkms is removed' dpkg -r ltt-dkms
	check 'that unloads the module' test ! -e /sys/module/ltt
	check 'the packages are purged' as_user remove
	check_eq 'the files are those of the clean system' '' "$(list_files | diff /test/clean-files -)"
	check_eq "nothing has ltt's name" '' \
		"$(find /etc /run /usr /var -name '*ltt*' ! -name 'babeltrace-plugin-lttng-*' \
			! -name 'liblttng-ust-common*')"
	check_eq 'depmod has forgotten the module' '' "$(grep -l /ltt.ko /lib/modules/*/modules.dep)"
	check_eq 'systemd has forgotten the unit' '' "$(systemctl list-units --no-legend --all "$UNIT*")"
}

if [ "$1" = files ]; then
	list_files
	exit
fi
# shellcheck source=selftests/tap.sh
. /test/tap.sh
"phase_$1"
tap_done
