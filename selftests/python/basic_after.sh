#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

verify basic
check 'babeltrace2 reads the trace too' babeltrace2 -o dummy basic
tap_done
