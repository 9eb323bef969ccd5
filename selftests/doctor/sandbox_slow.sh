#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Each other way in which a running program gives no events, and each kind of scope.

# shellcheck source=selftests/doctor/lib.sh
. "$LTT_SRC/selftests/doctor/lib.sh"

writer=$(command -v writer)

# in_own_dev SETUP: starts a writer once SETUP has filled the empty /dev, with the real one in old/
in_own_dev()
{
	start unshare --mount sh -c "mount --bind /dev old && mount -t tmpfs tmpfs /dev && $1 &&
		exec writer echo"
}

mkdir old box box/run
cp "$writer" box/writer

check_match 'a healthy machine has no cause' '^0 ok +the module is loaded.*No cause was found' \
	"$(outcome ltt doctor)"
check_match 'nor has a good program' '^0 .*writer was built with the kernel back end' \
	"$(outcome ltt doctor writer)"

in_own_dev 'mknod /dev/ltt c 1 3'
explains 'another device at the path' "a /dev/ltt that is not the loaded module's device"
in_own_dev 'cp -a old/ltt /dev && mount -o remount,nodev /dev'
explains 'a mount with nodev' 'on a mount with the option nodev'
in_own_dev 'cp -a old/ltt /dev'
check 'a /dev of its own that has the device is no cause' ltt doctor -p $partner
hang_up

start chroot box /writer echo
explains 'a chroot' 'a root of its own, with no /dev/ltt'
touch box/.dockerenv
start unshare --mount --pid --fork chroot box /writer echo
explains "Docker's container" 'Have Docker make the container again, with: +--device /dev/ltt'
cp "$LTT_BUILD/selftests/cli/static/ltt" box/
mkdir box/proc box/sys
check_match '... also as seen from inside' '^1 .*/dev/ltt is missing here.* --device /dev/ltt' \
	"$(outcome unshare --mount sh -c \
		'mount --bind /proc box/proc && mount --bind /sys box/sys && chroot box /ltt doctor')"

chmod 660 /dev/ltt
start setpriv --reuid=1000 --regid=1000 --clear-groups writer echo
explains "the device's mode" 'runs as uid 1000, and /dev/ltt has mode 0660'
start setpriv --reuid=1000 --regid=1000 --groups 0 writer echo
check 'it is no cause for a member of the group' ltt doctor -p $partner
hang_up
chmod 666 /dev/ltt

start writer echo
check_match "another user's process" '^1 .*CAUSE +you may not trace process.*sudo' \
	"$(outcome as_user 1000 ltt doctor -p $partner)"
hang_up
check_match 'a process that has ended' "^1 ltt doctor: no program runs as process $partner" \
	"$(outcome ltt doctor -p $partner)"
start sh -c 'echo ready; read -r line; exit 0'
check_match 'a process with no events' '^1 .*CAUSE +process [0-9]+ \(sh\) has no ltt events' \
	"$(outcome ltt doctor -p $partner)"
hang_up
start sh -c 'writer echo; exit 0'
check 'it is no cause if its child has some' ltt doctor -p $partner
hang_up

set_quota user_facilities 0
check_match "the quota of a COMMAND that has ended, behind a shell" \
	'^0 .*nothing was recorded from sh.*the quota of uid 1000 is used up' \
	"$(outcome as_user 1000 ltt tail -- sh -c 'writer count 1; exit 0')"
check_match '... and of a file' '^1 .*CAUSE +the quota of uid 1000 is used up' \
	"$(outcome as_user 1000 ltt doctor writer)"
check "root's reserve is apart" ltt doctor writer
start setpriv --reuid=1000 writer echo
restore_quota
explains 'a refusal whose cause has passed' 'failed to register its events when it started'
set_quota user_facility_kb 2
check_match 'a quota that is nearly used up' '^0 .*not checked +whether all events fit.* 4 KiB are left' \
	"$(outcome as_user 1000 ltt doctor writer)"
restore_quota
set_quota user_traces 0
check_match 'the quota of traces' '^1 .*CAUSE +you cannot start a trace.*user_traces' \
	"$(outcome as_user 1000 ltt doctor)"
restore_quota

chmod u+s box/writer
check_match 'a setuid COMMAND' '^0 .*nothing was recorded.*is setuid or setgid' \
	"$(outcome as_user 1000 ltt tail -- box/writer count 1)"
check_match 'a COMMAND that reaches no event is not blamed, and neither is -d' \
	'^0 .*nothing was recorded from writer\. .*can write events[^:]*$' \
	"$(outcome ltt tail -d 1h -- writer count 0)"

check_match '-d is named if it ends a COMMAND before the program in it runs' \
	'^0 .*nothing was recorded.* -d was up' \
	"$(outcome ltt tail -d 1ms -- sh -c 'exec sleep infinity; writer count 1')"

cgroup=/sys/fs/cgroup/doctor
mkdir $cgroup
start unshare --mount sh -c "echo 0 >$cgroup/cgroup.procs; mount -t tmpfs tmpfs /dev; exec writer echo"
hidden="process $partner \(writer\) has a mount namespace of its own"
check_match 'the scope of a cgroup is examined' "^0 .*$hidden" "$(nothing_from --cgroup $cgroup)"
check_match '... and of a user' "^0 .*$hidden" "$(nothing_from -u root)"
check_match '... and of all' "^0 .*$hidden" "$(nothing_from -a)"
check_lacks '... but nothing outside it' writer nothing_from -u 1000
check_match '... also by the doctor' "^1 .*$hidden" "$(outcome ltt doctor)"
check_match 'a cause comes before the advice on -e' "^0 .*nothing was recorded from.*$hidden" \
	"$(nothing_from -p $partner -e 'test:*')"
check_match 'it is named beside the events of --sched' "only the scheduler's events.*$hidden" \
	"$(outcome ltt record -f --sched --cgroup $cgroup -- sh -c "echo 0 >$cgroup/cgroup.procs")"
ltt start empty --cgroup $cgroup
check_match 'an empty snapshot names it' "^0 .*holds no events.*$hidden" \
	"$(outcome ltt snapshot empty -f)"
ltt stop empty
hang_up
rmdir $cgroup

eventually rmmod ltt
check_match 'without the module, the build is still checked' \
	'^1 .*kernel back end.*CAUSE +the ltt module is not loaded' "$(outcome ltt doctor writer)"
insmod "$LTT_MODULE"
tap_done
