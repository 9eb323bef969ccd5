#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What flight_test.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

check_eq 'a snapshot has the events' '5 0 1' "$(tally first)"
check_eq 'and so has the next' "$(details first)" "$(details second)"

details wrapped | tail -n 2000 >"$TMPDIR/last"
check_eq 'after many wraps, the last events decode' "$(seq 48000 49999)" \
	"$(sed -n 's/^test:count: .*procname = "writer" }, { seq = \([0-9]*\) }$/\1/p' "$TMPDIR/last")"
check_match 'with no warning' '^[0-9]{4} 0 ' "$(tally wrapped)"

check_match 'an event with no definition keeps its ids and bytes' \
	'^ltt:malformed: \{ facility = "[0-9]+", event = "[0-9]+", .*_length = 4, data = \[ \[0\] = 0x1, ' \
	"$(events lacking)"
check_eq 'and decodes once that is copied' '2 0 1' "$(tally cured)"

check 'in discard mode a snapshot counts the losses' loses_some_of 5000 oldest

# whole DIR: it has events, each named, untorn, and next in its writer's sequence
whole()
{
	babeltrace2 --no-delta --clock-cycles --fields=emf "$1" 2>&1 | tr -d ,\" | awk '
		{ pid = $11; seq = $22 }
		$2 != "test:flood:" || $17 != "writer" || $25 != seq % 32 || $(NF - 1) != seq % 9973 ||
			gsub(/x/, "x") != seq % 32 + 2 || (pid in last && seq != last[pid] + 1) {
			print
			exit 1
		}
		{ last[pid] = seq }
		END { if (!NR) exit 1 }' >&2
}

good=0
for snapshot in busy/*; do
	whole "$snapshot" && good=$((good + 1))
done
check_eq 'busy snapshots open, name their processes, and have no torn or repeated record' 100 $good
tap_done
