#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/embedded/traces.sh
. "$LTT_SRC/selftests/embedded/traces.sh"

check_writer "the guest's trace" "$LTT_SHARED/recorded/trace" "$LTT_SHARED/recorded/writer"
tap_done
