#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Seeded properties of the trip from a raw trace to babeltrace2, under sanitizers.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

# holds PROPERTY SEEDS: with ten times as many in `make test-all`
holds()
{
	# shellcheck disable=SC2046 # a list
	/usr/bin/python3 -B "$LTT_SRC/selftests/fuzz/properties.py" "$1" $(seq "$2${LTT_LONG:+0}")
}

check 'any schema and values survive' holds survives 3
check 'fields with clashing names keep their values' holds clashing_names 2
check 'killed at any page, it leaves a trace that opens, with no empty packet' holds killed 1
check 'also if a packet barely reaches into a page' holds killed_at_short_tail 1
check 'a file that is cut short gives its whole packets' holds cut_short 8
check 'a damaged packet spoils no other' holds one_bad_packet 8
check 'nor do counts whose sum is too large' holds huge_losses 1
check 'no damage gives a crash, or a trace that does not open' holds any_damage 30
check 'read directly or by libbabeltrace2, a trace gives the same' holds agree 4
check "and so it does in the layout for LTTng's tools" holds layouts_agree 1
check 'a damaged index changes nothing' holds bad_index 2
check 'no damage to a stream crashes the direct reader' holds bad_stream 2
check 'Trace Compass can read all of a trace' holds suits_trace_compass 6
check 'also with sequences of floats' holds floats_suit_trace_compass 1
check 'async spans and their flows have the times of a model' holds async_spans 3
check 'counters have the figures of exact arithmetic' holds counters 3
check 'no mix of fields with a meaning gives a report, or figures that disagree' holds any_meanings 4
check '--where gives what a trace of only the chosen events does' holds keeps_whole 2

export FUZZ_ORDER=other
check 'in the other byte order, any schema and values survive' holds survives 2
check '... a file that is cut short gives its whole packets' holds cut_short 4
check '... a damaged packet spoils no other' holds one_bad_packet 8
check '... no damage gives a crash' holds any_damage 15
check '... the raw trace has the events and losses of its CTF' holds agree 1
check 'no damage to big-endian CTF crashes the direct reader' holds bad_stored_stream 2
tap_done
