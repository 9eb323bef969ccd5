#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Memory stays flat while processes come and go. So few of them show only a large leak, but each
# facility has 8 KiB here, so keeping those would be one. churn_slow.sh runs many more.

# shellcheck source=selftests/harm/churn.sh
. "$LTT_SRC/selftests/harm/churn.sh"

check_flat mixed 200 250 32 flight sched record tail
tap_done
