#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/python/lib.sh
. "$LTT_SRC/selftests/python/lib.sh"

verify others
tap_done
