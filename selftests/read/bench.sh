#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: bench.sh [EVENTS]
#
# Measures the reading commands on this machine, on a trace of 10 million events by
# default, beside a babeltrace2 that only decodes it. Each figure is the median of three
# rounds, in which the commands take turns. Then it runs latency.sh. That takes about
# four minutes and 1.5 GB in TMPDIR. Fails if a target is missed.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
events=${1:-10000000}
PATH=${LTT_BUILD:-$here/../../build}/bin:$PATH
"$here/../../tools/need-packages.sh" babeltrace2 python3 time
work=$(mktemp -d "${TMPDIR:-/var/tmp}/ltt-read.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

KEEP_RAW=1 "$here/big_trace.sh" trace "$events" 2
mkdir unindexed && ln trace/* unindexed
"$here/many_names.sh" names-3000 3000
"$here/many_names.sh" names-30000 30000
"$here/big_trace.sh" tenth $((events / 10)) 2
for groups in 30000 300000; do
	seq $groups | awk '{ print 20 * $1, "0 a/1/1 t:s_begin id=" $1; print 20 * $1 + 9, "0 a/1/1 t:s_end" }' |
		"$here/raw_trace.py" groups-$groups
done
# Each thread's span around all that it does, which --where has to read ahead for
"$here/raw_trace.py" main <<EOF
0 0 server/100/100 app:main_begin
0 1 server/100/101 app:main_begin
$((events * 429500)) 0 server/100/100 app:main_end
$((events * 429500)) 1 server/100/101 app:main_end
EOF
for trace in trace trace.raw; do
	found=$(ltt stats --json $trace | sed -n 's/^{"type":"total","count":\([0-9]*\).*/\1/p')
	if [ "$found" != "$events" ]; then
		echo "bench.sh: $trace has $found events, not $events" >&2
		exit 1
	fi
done

# big_trace.sh has 10,000 events in each 4.295 s.
cat >commands <<EOF2
babeltrace2 -o dummy trace
ltt stats trace
ltt print trace
ltt print --json trace
ltt export --perfetto -o - trace
ltt stats --since $((events * 4295 * 99 / 10000 / 100))ms trace
ltt stats trace.raw
ltt print trace.raw
ltt stats unindexed
ltt stats names-3000
ltt stats names-30000
ltt stats --where id==13 trace
ltt stats --where \$duration>48us trace
ltt stats --where id>=0 trace
ltt stats main trace
ltt stats --where id==13 main trace
ltt stats --by id groups-30000
ltt stats --by id groups-300000
ltt stats --where id>=0 tenth
$(for trace in trace tenth; do
	printf "ltt %s $trace\n" 'print --where id>=0' 'stats --by id' 'spans --json' 'spans --csv' \
		"diff $trace" 'report -o -' 'export --otlp -o -'
done)
EOF2
/usr/bin/python3 -B "$here/bench.py" "$events" <commands || missed=1
"$here/latency.sh" || missed=1
exit "${missed:-0}"
