#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: latency.sh [EVENTS]
#
# Boots a guest, and prints how long `ltt tail` takes to show a rare event: 300 of
# them by default, each at a random moment. That is wall time under emulation, so a
# busy machine adds to it. Fails if the 99th percentile is over 200 ms.
set -eu

source=$(cd "$(dirname "$0")/../.." && pwd)
build=${LTT_BUILD:-$source/build}
events=${1:-300}
make -s -C "$source" O="$(realpath --relative-base="$source" "$build")" all \
	"$(realpath --relative-base="$source" "$build")/selftests/cli/writer" >&2
work=$(mktemp -d "${TMPDIR:-/var/tmp}/ltt-latency.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

# The writer reads what tail shows. Its pauses are up to two of tail's periods.
echo "ltt: timing ltt tail in a guest" >&2
LTT_BUILD=$build "$source/selftests/qemu/boot.sh" "mkfifo /tmp/screen &&
	ltt tail -- \$LTT_BUILD/selftests/cli/writer ping $events 100 <>/tmp/screen >&0 2>/tmp/times
	status=\$?; cp /tmp/times .; exit \$status" </dev/null || { tail -n 3 times >&2 && exit 1; }

sort -n times | awk -v events="$events" '
	function percentile(percent) { return ms[int((NR * percent + 99) / 100)] }
	{ ms[NR] = $1 / 1000 }
	END {
		if (NR != events) {
			print "latency.sh: " NR " lines for " events " events" >"/dev/stderr"
			exit 1
		}
		printf "ltt tail shows an event after: median %.1f ms, p99 %.1f ms, most %.1f ms (%d events)\n",
			percentile(50), percentile(99), ms[NR], NR
		missed = percentile(99) > 200
		printf "%-6s tail: p99 at most 200 ms\n", missed ? "MISSED" : "met"
		exit missed
	}'
