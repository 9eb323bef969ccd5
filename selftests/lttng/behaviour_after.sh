#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Selection, the loading of probes, and what LTTng leaves undefined.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

# seen CASE: what the program printed, then its events
seen()
{
	cat "$LTT_SHARED/lttng/behaviour/$1.printed"
	events "$LTT_SHARED/lttng/behaviour/$1" | cut -d ' ' -f 2-
}

empty='limits:bytes: { _data_length = 0, data = [ ], after = "end" }'

# numbers N...
numbers()
{
	for n; do
		printf 'limits:number: { n = %d, odd = %d }\n' "$n" $((n % 2))
	done
}

check_eq "an argument is evaluated once, and errno stays" "1 1 1" "$(seen once | sed 1q)"
check_eq "preloaded probes in C serve a program in C++" "$(numbers 1)" "$(seen once | sed 1d)"
check_eq "an excluded event stays disabled" "0 0 1" "$(seen excluded)"
check_eq "a probe with other arguments is not called" "0 0 1" "$(seen other)"
check_eq "a child that closes its descriptors needs no preload" "$(numbers 7)" "$(seen fork)"
# shellcheck disable=SC2046 # a list
check_eq "probes are loaded and unloaded 100 times" "$(numbers $(seq 1 2 199))" "$(seen reload)"
check_eq "a plugin finds probes that were loaded before it" "$(numbers 0 1 2)" "$(seen plugin)"

check_eq "a negative length gives an empty sequence" "$empty" "$(seen sizes | sed -n 1p)"
check_eq "so does a null pointer" "$empty" "$(seen sizes | sed -n 2p)"
check_match "a string of 100 KB is cut, visibly" \
	'^limits:text: \{ s = "x+\[cut\]", after = "end" \}$' "$(seen sizes | sed -n 3p)"
check_eq "an event may have 70 strings" 70 "$(seen sizes | sed -n 4p | grep -o '"word"' | wc -l)"
check_eq "which share its room" 70 "$(seen sizes | sed -n 5p | grep -oE '"x{930}\[cut\]"' | wc -l)"
# The blobs are as LTTng 2.16 writes them in CTF 1.8.
check_eq "blobs are bytes, wide text is numbers, and a long double is a double" \
	"limits:wide: { fixed = [ [0] = 0x1, [1] = 0xFF ], \
_variable_length = 3, variable = [ [0] = 0x0, [1] = 0x61, [2] = 0x62 ], \
_sequence_length = 3, sequence = [ [0] = 8364, [1] = 0, [2] = 1 ], array = [ [0] = 8364 ], x = 0.25 }" \
	"$(seen sizes | sed -n 6p)"

check_eq "-l selects by log level" "$(printf 'fields:at_%s: { }\n' EMERG ALERT CRIT ERR)" \
	"$(seen level)"
check_eq "a temporary lasts until its field is written" \
	'cxx:temporary: { label = "a label that is long enough for the heap: kettle", after = 1 }' \
	"$(seen temporary)"
check_eq "a constructor can trace" 'classes_base:own: { n = 0, s = "constructor" }' \
	"$(seen early | sed 1q)"
check_eq "one file uses ltt's macros and LTTng's" 'native:step: { step = 1 }
like_qemu:block_flush: { }
like_qemu:net_receive: { queue = 0x0, size = 2 }
classes_base:own: { n = 3, s = "three" }
lttng_ust_tracef:event: { _msg_length = 4, msg = "four" }' "$(seen mixed | sed 5q)"
check_eq "a message that cannot be formatted leaves its format" 'five %ls
six %ls' "$(seen mixed | sed -n '6,$s/.* msg = "\(.*\)" }$/\1/p')"
tap_done
