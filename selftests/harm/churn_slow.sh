#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Memory stays flat while processes come and go. LTT_CYCLES sets how many.

# shellcheck source=selftests/harm/churn.sh
. "$LTT_SRC/selftests/harm/churn.sh"

cycles=${LTT_CYCLES:-200000}
for recorder in flight sched record tail; do
	check_flat same 500 $((cycles / 40)) 0 $recorder
	check_flat new 3000 $((cycles / 40)) 0 $recorder
done
tap_done
