#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Memory stays flat while processes come and go: under each recorder alone, and then for longer
# under all at once. LTT_CYCLES sets how many processes that takes. Of the default, a leak of
# 6 bytes each fails the test, and the kernel's smallest object has 8. One that passes would
# come to 5 MiB in a million processes, which take an hour or more under emulation.

# shellcheck source=selftests/harm/churn.sh
. "$LTT_SRC/selftests/harm/churn.sh"

cycles=${LTT_CYCLES:-200000}
for recorder in flight sched record tail; do
	for kind in same new; do
		check_flat $kind 200 $((200 + cycles / 100)) 32 $recorder
	done
done
check_flat mixed 6000 "$cycles" 0 flight sched record tail
tap_done
