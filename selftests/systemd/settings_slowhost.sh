#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# For each setting that keeps events away, the doctor's drop-in is the least that brings them.

# shellcheck source=selftests/systemd/lib.sh
. "$LTT_SRC/selftests/systemd/lib.sh"

# events_of NAME: how many one run of it gives
events_of()
{
	systemctl stop "$1"
	ltt record --unit "$1" -f -- sh -c "systemctl start $1; systemctl stop $1" 2>said
	summary said
}

# cures NAME CAUSE DROP_IN
cures()
{
	check_eq "$1 gives no events" '0 0' "$(events_of "$1")"
	ltt doctor --unit "$1" >report
	check_match '... the cause is named' "^1 .*CAUSE +[^|]*$2" "$? $(paste -s -d '|' report)"
	check_eq '... with the least drop-in' "$3" "$(verbatim report | sed 's/|systemctl .*//')"
	follow_cure report
	check_eq '... which brings them all' '1000 0' "$(events_of "$1")"
}

# is_content NAME
is_content()
{
	check_eq "$1 gives its events" '1000 0' "$(events_of "$1")"
	check '... and the doctor finds no cause' ltt doctor --unit "$1"
}

define closed DevicePolicy=closed
define listed 'DeviceAllow=/dev/kmsg w'
define read-only 'DeviceAllow=/dev/ltt r'
define empty TemporaryFileSystem=/dev
define denying 'SystemCallFilter=~ioctl:EPERM mount'
define killing SystemCallFilter=@system-service 'SystemCallFilter=~ioctl'
define inner Slice=outer-middle.slice
printf '%s\n' '[Slice]' DevicePolicy=closed >/etc/systemd/system/outer.slice
define hidden InaccessiblePaths=-/dev/ltt
define plain DynamicUser=yes SystemCallFilter=@system-service
define grouped DevicePolicy=closed 'DeviceAllow=char-mis* rw'
define exempt SystemCallFilter=~ioctl ExecStart= "ExecStart=+$LTT_BUILD/selftests/systemd/server"

allow='DeviceAllow=/dev/ltt rw'
cures closed 'DevicePolicy=closed' "[Service]|$allow"
cures listed 'only the devices of its DeviceAllow=' "[Service]|$allow"
cures read-only 'only the devices of its DeviceAllow=' "[Service]|$allow"
cures empty 'TemporaryFileSystem=/dev' '[Service]|BindPaths=-/dev/ltt'
cures denying 'forbids ioctl' '[Service]|SystemCallFilter=ioctl'
cures killing 'forbids ioctl' '[Service]|SystemCallFilter=ioctl'
cures inner 'outer.slice has DevicePolicy=closed' "[Slice]|$allow"
check_eq 'hidden gives no events' '0 0' "$(events_of hidden)"
check_match '... and record says why' 'InaccessiblePaths=' "$(cat said)"
is_content plain
is_content grouped
is_content exempt

# A container's manager makes a scope with a device policy, and perhaps mounts the device.
converse systemd-run --quiet --scope --unit box -p DevicePolicy=closed \
	unshare --pid --fork writer echo
hear
ltt doctor -p $partner >report
check_match "a container's policy is seen, and the flag named" \
	"^1 .*not checked +what the device policy of .*box.scope allows.*'--device /dev/ltt'" \
	"$? $(paste -s report)"
check_eq '... and no drop-in' '' "$(verbatim report)"
hang_up

systemctl start hidden
echo PrivateDevices=yes >>/etc/systemd/system/hidden.service
check_match 'settings that systemd has not read are not vouched for' \
	'^not checked +what has changed in the files of hidden.service' "$(ltt doctor --unit hidden)"

eventually rmmod ltt
systemctl start plain
converse systemd-run --quiet --scope --unit session writer echo
hear
insmod "$LTT_MODULE"
ltt doctor --unit plain >report
check_match 'a service that started before the module' 'CAUSE .*before the module' "$(cat report)"
check_eq '... is to be restarted' 'systemctl try-restart plain.service' "$(verbatim report)"
ltt doctor -p $partner >report
check_eq "... but not a unit that is not the program's own" '1 ' "$? $(verbatim report)"
hang_up
tap_done
