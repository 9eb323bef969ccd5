#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What load_test.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

check_eq "block mode: all arrive, and each thread's in order" '1000000 0 8' "$(tally block)"
check_eq 'also by lane' '500000 0 8' "$(tally block-lanes)"
check_eq 'and by call' '100000 0 8' "$(tally block-calls)"
check 'with lanes, a full buffer loses a known number' loses_some_of 80000 discard-lanes
check_eq "a killed writer's last events are taken from its lane" '20001 0 1' "$(tally shot)"
check_eq 'discard mode: babeltrace2 counts the same events and losses' "$(summary discard.log)" \
	"$(tally discard | cut -d' ' -f1,2)"

# sizes DIR: of the payloads whose last byte is the one that was written
sizes()
{
	babeltrace2 "$1" 2>/dev/null | tr -d , |
		awk '{ for (i = 1; $i != "_data_length"; i++); size = $(i + 2) }
			$(NF - 2) == sprintf("0x%X", size % 256) { print size }'
}

refused=$(grep -c lost near.txt)
check 'near the size of a packet, some records fit and some do not' \
	test "$refused" -gt 0 -a "$refused" -lt 161
check_eq 'each that was accepted is recorded' "$(grep -v lost near.txt)" "$(sizes near)"
check_eq 'and each of the others is counted' "$((161 - refused)) $refused" "$(summary near.log)"
check_eq 'the largest payloads arrive' "$(seq 65533 65536)" "$(sizes largest)"

for mode in discard block; do
	check "a stall in $mode mode loses a known number" loses_some_of 20000 stalled-$mode
done

check_eq "a killed recorder's trace opens" 'test:echo: { line = "a rare event" }' "$(events quiet)"
check_match 'also if it was busy' '^[0-9]{5,} [0-9]+ 1$' "$(tally killed)"
check_match 'with events that came by lane' '^[0-9]{5,} [0-9]+ 1$' "$(tally killed-lanes)"
check_match 'and if the disk filled' '^[0-9]{3,5} [0-9]+ 1$' "$(tally full)"
check_match 'or a file reached its limit' '^[0-9]+ 0 [01]$' "$(tally limited)"
check 'no loss or cut leaves an empty packet, at which Trace Compass would stop' \
	"$LTT_SRC/selftests/fuzz/empty_packets.py" discard discard-lanes near stalled-*/ killed \
	killed-lanes full

check_eq 'facilities that come and go, and one that stays, all decode' \
	"$(seq -f 'round%g:0 raw:1' 0 99 | xargs)" "$(names churn)"
tap_done
