#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Checks with babeltrace2 that each trace in ./expected holds just the events that were
# written, and no loss. Removes those that do.
set -euo pipefail

[ -e expected ] || exit 0
while read -r trace events; do
	found=$(babeltrace2 "$trace" -c sink.utils.counter -p step=+0 |
		awk '/ Event message/ { events = $1 } / Discarded / { losses += $1 }
		     END { print events + 0, "events and", losses + 0, "losses" }')
	if [ "$found" != "$events events and 0 losses" ]; then
		echo "count.sh: $PWD/$trace has $found, but $events were written" >&2
		exit 1
	fi
	rm -rf "$trace"
done <expected
rm expected
