#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The unit ltt-watch, in a guest whose process 1 is systemd, with the manual's settings.

if [ "${1-}" != guest ]; then
	SYSTEMD=1 KERNEL=debian-6.1 exec "$LTT_SRC/selftests/qemu/boot.sh" \
		"cd \$(mktemp -d) && \$LTT_SRC/selftests/watch/${0##*/} guest"
fi

# shellcheck source=selftests/watch/lib.sh
. "$LTT_SRC/selftests/watch/lib.sh"

units=/etc/systemd/system snapshots=/var/lib/ltt/snapshots

# drop_in UNIT N: the manual's Nth block of settings
drop_in()
{
	mkdir -p "$units/$1.service.d"
	awk -v n="$2" '/\[Service\]/ { inside = ++count == n } !NF { inside = 0 } inside' \
		"$LTT_SRC/Documentation/watch.rst" >"$units/$1.service.d/override.conf"
	systemctl daemon-reload
}

# has_started N: so many times
has_started()
{
	[ "$(journalctl -u ltt-watch | grep -c "watching 'system'")" -eq "$1" ]
}

has_ended()
{
	[ "$(systemctl show -P SubState ltt-watch) $(systemctl show -P Result ltt-watch)" = 'dead success' ]
}

for unit in ltt-flight-recorder.service ltt-watch.service; do
	sed "s|@BINDIR@|$LTT_BUILD/bin|" "$LTT_SRC/tools/systemd/$unit.in" >$units/$unit
done
drop_in ltt-flight-recorder 1
check 'it starts, and starts the recorder' systemctl start ltt-watch
eventually has_started 1
server crash 2 2>/dev/null
check 'a crash is saved' eventually test -d $snapshots/1
first=$(contents $snapshots/1)

systemctl kill --signal KILL ltt-watch
check 'it comes back after SIGKILL' eventually has_started 2
server crash 2 2>/dev/null
eventually test -d $snapshots/2

drop_in ltt-watch 2
systemctl restart ltt-flight-recorder
check 'and with the recorder' eventually has_started 3
server slow 2000
eventually test -d $snapshots/3
check_match "the manual's trigger gets through systemd's quoting" \
	'by http:request .* still open after 500 ms' "$(ltt stats $snapshots/3 2>&1)"
check_eq 'no snapshot has been replaced' "1 2 3 $first" "$(numbers $snapshots) $(contents $snapshots/1)"
check_eq 'only root can read them' 700 "$(stat -c %a $snapshots)"

systemctl stop ltt-flight-recorder
check 'it stops with the recorder' eventually has_ended
tap_done
