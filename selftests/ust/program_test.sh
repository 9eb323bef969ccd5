#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt record --lttng` on a program that was built against LTTng-UST. selftests/lttng/ compares
# the values with LTTng's.

# shellcheck source=selftests/ust/lib.sh
. "$LTT_SRC/selftests/ust/lib.sh"

check_eq 'a program that opens its probes runs' 0 "$(record -- "$ust/program" many "$ust/probes.so")"
check_match '... and all its events come, by lane' ' 20,000 events, 0 lost, .* 9[0-9]% by lane' \
	"$(cat said)"

gives 'of two providers one serves, and the other when that is closed' \
	'number n:1; number n:2; number n:4' \
	-- "$ust/program" reload "$ust/probes.so" "$ust/probes-second.so"
gives 'dlclose() waits for a thread that is in the probe' 'call before:thread,result:7,after:thread' \
	-- "$ust/program-inline" unload "$ust/probes.so"

gives 'a provider with an unknown ABI is left out, and the program runs' '' \
	-- "$ust/program" plain "$ust/probes-future.so"
check_match '... and it is named' '^ltt: program: the provider built .* version 99.0 ' "$(cat said)"
tap_done
