#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

for trace in "$traces"/fields/*; do
	check "${trace##*/}: every name and value comes back" same "$here/fields.expected" events "$trace"
done
tap_done
