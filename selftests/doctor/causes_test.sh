#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# When nothing was recorded, the true cause is named. sandbox_slow.sh has the rarer ones.

# shellcheck source=selftests/doctor/lib.sh
. "$LTT_SRC/selftests/doctor/lib.sh"

start writer echo
check_match 'a program that is only idle has registered, and -d was too short' \
	"^0 .*nothing was recorded.*process $partner \(writer\) has registered [0-9]+ events.* -d was up" \
	"$(nothing_from -p $partner)"
check_match '... and the doctor finds no cause' '^0 .*No cause was found' \
	"$(outcome ltt doctor -p $partner)"
hang_up

start unshare --mount sh -c 'mount -t tmpfs tmpfs /dev && exec writer echo'
explains 'a /dev of its own' 'a mount namespace of its own, with no /dev/ltt.*--device /dev/ltt'

set_quota user_facilities 0
start setpriv --reuid=1000 writer echo
explains 'a quota that is used up' 'the quota of uid 1000 is used up.*user_facilities'
restore_quota

eventually rmmod ltt
start writer echo
insmod "$LTT_MODULE"
explains 'a start before the module' 'started before the module was loaded.*Restart the program'
tap_done
