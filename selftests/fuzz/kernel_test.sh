#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Random schemas and values through the module, to `ltt record` and `ltt tail` at once.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

record()
{
	ltt record -o trace -- ltt tail --json -- \
		/usr/bin/python3 -BS "$LTT_SRC/selftests/fuzz/through_kernel.py" write >tail.json
}

check 'the kernel takes every schema and payload' record
mkdir "$LTT_SHARED/fuzz" && cp -r trace tail.json "$LTT_SHARED/fuzz"
tap_done
