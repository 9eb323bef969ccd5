#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A process has as many different events as the manual says, and can learn why it has no more.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

check_prints 'the event after 16,384 fails, and says why' '16384
cannot register many:bits: the process has too many events' \
	ltt record --mode block -o trace -- "$bin/cases" many error
events trace >found
check_eq 'all the others are recorded, and go on working' "$(seq 0 16383 && echo 0)" \
	"$(sed 's/.*"n":\([0-9]*\).*/\1/' found)"
check_eq 'each with types of its own' 16384 "$(sed 's/"n":[0-9]*//' found | sort -u | wc -l)"
tap_done
