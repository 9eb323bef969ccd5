#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Every kind of field, on this guest's architecture. fields_after.sh reads the traces.
# programs: selftests/lib/fields

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

check 'the program is recorded' record fields/native -- "$bin/fields"
if [ -n "${LTT_BUILD32-}" ]; then
	check 'its 32-bit build is recorded' record fields/32-bit -- "$LTT_BUILD32/selftests/lib/fields"
fi
tap_done
