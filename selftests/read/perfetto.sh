#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: perfetto.sh UI
#
# The Perfetto UI loads what ltt export writes, and finds the same in it. Debian has no such
# package, so this is run by hand; perfetto.py says what UI is.

ui=$(cd "${1:?name the folder of the Perfetto UI}" && pwd) || exit
LTT_SRC=$(cd "$(dirname "$0")/../.." && pwd)
PATH=${LTT_BUILD:-$LTT_SRC/build}/bin:$PATH
"$LTT_SRC/tools/need-packages.sh" babeltrace2 chromium chromium-driver python3-selenium || exit
work=$(mktemp -d) && cd "$work" || exit
trap 'rm -rf "$work"' EXIT

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# view TIMELINE QUERY...: an error in reading the file adds a line
view()
{
	"$HERE/perfetto.py" "$ui" "$@" "select name, value from stats where value and severity != 'info'"
}

threads='select pid, p.name as process, tid, t.name from thread t join process p using (upid)
	where pid order by pid, tid'
slices="select s.name, s.ts, s.dur, (select name from slice where id = s.parent_id) as parent,
	(select tid from thread_track t join thread using (utid) where t.id = s.track_id) as tid,
	(select group_concat(substr(key, 6) || '=' || display_value, ' ') from
		(select * from args where arg_set_id = s.arg_set_id order by key)) as fields
	from slice s order by s.ts, s.depth, s.name"

ctf small <"$HERE/timeline.txt"
ltt export --perfetto --span q:put,q:take,job small -o small.json
check_eq 'names, lengths, parents, fields and losses' "$(cat <<'EOF2'
10 web 10 web
10 web 11 worker
20 cron 20 cron
http:accept 0 0 null 10 peer=a
http:request 1000 8000 null 11 id=7
db:query 2001 3499 http:request 11 at end.rows=2
q:put..q:take 3000 7000 null null at end.job=1 job=1
x:first 11000 2000 null 20 null
x:second 12000 3000 null null null
db:query (unfinished) 16000 0 null 11 null
ltt:lost 16000 0 null null cpu=0 events=5 within_ns=1000
http:request (unfinished) 8000000000 7 null 11 id=8
job:done 8000000007 0 null 20 null
EOF2
)" "$(view small.json "$threads" "$slices")"

ctf odd <"$HERE/timeline_odd.txt"
ltt export --perfetto odd -o odd.json
check_eq 'spans that begin together, large integers and bytes' "$(cat <<'EOF2'
z:outer 0 2000 null 1 null
z:middle 0 1000 z:outer 1 null
z:inner 0 1000 z:middle 1 null
z:next 1000 1000 z:outer 1 null
z:numbers 3000 0 null 1 exact=9007199254740992 low=-9007199254740993 max=18446744073709551615 rows[0]=1 rows[1]=-2
z:3 4000 0 null 1 data=<68 22 5c ff> |h"\.|
EOF2
)" "$(view odd.json "$slices")"

"$HERE/big_trace.sh" big 10000 2
ltt export --perfetto big -o big.json
view big.json 'select name, dur from slice where dur' | sort -k 1,1 -k 2n >lengths
span_lengths big | sort -k 1,1 -k 2n >expected
check_eq 'a busy trace has 4,000 spans' 4000 "$(wc -l <expected)"
# v47 rounds down when it makes nanoseconds of a double: 1.013 us becomes 1012 ns.
check_eq '... and each has its length in Perfetto, or a nanosecond less' 4000/4000 \
	"$(paste expected lengths | awk '$1 == $3 && ($2 == $4 || $2 == $4 + 1) { n++ } END { print n "/" NR }')"

tap_done
