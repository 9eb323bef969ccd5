#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: bench.sh [EVENTS]
#
# Compares the reading commands with babeltrace2, on this machine, on one trace of
# 10 million events by default. That takes about three minutes and 1 GB in TMPDIR.
# Fails if `ltt print` takes more CPU time than babeltrace2, or a command 100 MiB.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
events=${1:-10000000}
PATH=${LTT_BUILD:-$here/../../build}/bin:$PATH
"$here/../../tools/need-packages.sh" babeltrace2 python3 time
work=$(mktemp -d "${TMPDIR:-/var/tmp}/ltt-read.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

"$here/big_trace.sh" ltt-trace "$events" 2
found=$(ltt stats --json | sed -n 's/^{"type":"total","count":\([0-9]*\).*/\1/p')
if [ "$found" != "$events" ]; then
	echo "bench.sh: the trace has $found events, not $events" >&2
	exit 1
fi

for command in 'babeltrace2 ltt-trace' 'ltt print' 'ltt print --json' 'ltt stats' \
	'ltt export --perfetto -o -'; do
	echo "ltt: timing $command" >&2
	# shellcheck disable=SC2086
	/usr/bin/time -a -o results -f "%U %S %e %M $command" $command >/dev/null
done

awk -v events="$events" '
	BEGIN {
		printf "%-28s %8s %8s %8s %9s\n", events " events", "CPU s", "wall s", "ratio", "peak MiB"
	}
	{
		cpu = $1 + $2
		if (NR == 1)
			reference = cpu
		printf "%-28s %8.2f %8.2f %8.2f %9.1f\n", substr($0, index($0, $5)), cpu, $3,
			cpu / reference, $4 / 1024
		if ($5 == "ltt" && ($4 >= 100 * 1024 || ($6 == "print" && cpu > reference)))
			missed = 1
	}
	END { exit missed }' results
