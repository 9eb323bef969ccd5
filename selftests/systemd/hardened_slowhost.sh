#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A hardened service gives no events, ltt doctor says why, and its cure brings every one.

# shellcheck source=selftests/systemd/lib.sh
. "$LTT_SRC/selftests/systemd/lib.sh"

readonly DROP_IN='[Service]|BindPaths=-/dev/ltt|DeviceAllow=/dev/ltt rw'
readonly RESTART='systemctl daemon-reload && systemctl try-restart web.service'
readonly CGROUP=/sys/fs/cgroup/system.slice/web.service

check_eq 'process 1 is systemd' systemd "$(cat /proc/1/comm)"
define web PrivateDevices=yes DynamicUser=yes SystemCallFilter=@system-service
record_in_background all --unit web
check 'a trace begins before the service has ever run' test ! -e $CGROUP

ltt doctor --unit web >idle
check_eq 'the doctor has the cure before it runs' "1 $DROP_IN|$RESTART" "$? $(verbatim idle)"

ltt record --unit web -o none -- systemctl start web 2>said
check_eq 'the service gives no events' 'active 0 0' "$(systemctl is-active web) $(summary said)"
check_match 'record names the cause' '^ltt record: web.service has PrivateDevices=yes' "$(cat said)"
check_eq '... and the cure' "$DROP_IN|$RESTART" "$(verbatim said)"
check_lacks '... and does not blame the build' LTT_USE_KERNEL cat said
check_match 'so does tail' '^0 .*nothing was recorded.*web.service has PrivateDevices=yes' \
	"$(outcome ltt tail --unit web -d 1ms)"

ltt doctor -p "$(systemctl show -P MainPID web)" >by-pid
check_eq 'the doctor finds the unit of a process' "1 $DROP_IN|$RESTART" "$? $(verbatim by-pid)"
as_user 1000 ltt doctor --unit web >by-user
check_eq 'an ordinary user gets the cure too' "1 $DROP_IN|$RESTART" "$? $(verbatim by-user)"
check_match '... and is told to use sudo' '^CAUSE +you may not trace process [0-9]+ \(server\)' \
	"$(cat by-user)"
ltt doctor --unit web >report
check_eq 'the doctor fails' 1 $?
cat report said >&2
check_match '... and names the cause' '^CAUSE +web.service has PrivateDevices=yes' "$(cat report)"
check_match '... which is not the filter' '^ok +the SystemCallFilter=' "$(cat report)"

systemctl stop web
check 'its cure is taken as it was printed' follow_cure report
check 'the cgroup is gone' test ! -e $CGROUP
systemctl start web
for _ in 1 2 3 4 5; do
	systemctl restart web
done
check_match 'the doctor is content' '^0 .*\(server\) has registered 1 event .*No cause was found' \
	"$(outcome ltt doctor --unit web)"
check_eq 'the service sees no other new device' 'ltt' \
	"$(cd "/proc/$(systemctl show -P MainPID web)/root/dev" && find ltt kmsg mem 2>/dev/null)"
systemctl stop web
kill $recorder
wait $recorder
check_eq 'every event of the start and of five restarts is there' \
	'1000 1000 1000 1000 1000 1000' "$(runs all)"
check_eq '... and none was lost' '6000 0' "$(summary all.log)"

rmmod ltt
check 'with the drop-in, the service still starts without the module' systemctl start web
insmod "$LTT_MODULE"
ltt doctor --unit web >late
check_eq 'it then needs only a restart' '1 systemctl try-restart web.service' "$? $(verbatim late)"
follow_cure late
check '... which cures it' ltt doctor --unit web
tap_done
