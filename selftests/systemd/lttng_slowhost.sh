#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A service that was built against LTTng is recorded by the manual's recipe, and the doctor
# looks for its libraries as its own variables say.

# shellcheck source=selftests/systemd/lib.sh
. "$LTT_SRC/selftests/systemd/lib.sh"

ust=$LTT_BUILD/selftests/ust
libraries=$LTT_BUILD/lib/ltt/lttng

# is NAME PROGRAM 'EVENTS LOST' DOCTOR'S_STATUS SETTING...
is()
{
	unit=$1 program=$2 expected="$3 $4"
	shift 4
	define "$unit" Type=oneshot ExecStart= "ExecStart=$ust/$program plain $ust/probes.so" "$@"
	ltt record --lttng --unit "$unit" -f -- systemctl start "$unit" 2>said
	ltt doctor --unit "$unit" >report
	status=$?
	check_eq "$unit: the doctor finds a cause only if no event comes" "$expected" \
		"$(summary said) $status"
}

is untouched program '0 0' 1
check_match '... and names the folder' "^cure .*LD_LIBRARY_PATH=$libraries " "$(cat report)"
check "... whatever the doctor's own variables are" \
	sh -c "! LD_LIBRARY_PATH=$libraries ltt doctor --unit untouched"
is recipe program '1 0' 0 DynamicUser=yes "Environment=LD_LIBRARY_PATH=$libraries"
is quoted program '1 0' 0 "Environment=\"LD_LIBRARY_PATH=/no where:$libraries/\" Z=1"
is lookalike program '0 0' 1 "Environment=\"A=b\\\" LD_LIBRARY_PATH=$libraries \""
is pinned program-pinned '0 0' 1 "Environment=LD_LIBRARY_PATH=$libraries"
is preloaded program-pinned '1 0' 0 "Environment=LD_PRELOAD=$libraries/liblttng-ust.so.1"

define filed "ExecStart=" "ExecStart=$ust/program" EnvironmentFile=-/etc/default/filed
check_match 'variables in a file are not vouched for' \
	'^not checked +.*EnvironmentFile= of filed.service' "$(ltt doctor --unit filed)"
tap_done
