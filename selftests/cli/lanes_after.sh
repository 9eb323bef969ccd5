#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What lanes_test.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

check_eq 'all events that came by lane are there, in order' '50000 0 1' "$(tally lanes)"
check_eq 'and the trace does not show which way they came' "$(events calls | cksum)" \
	"$(events lanes | cksum)"
tap_done
