#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt spans: the table, JSON and CSV.

# shellcheck source=selftests/read/why_lib.sh
. "$LTT_SRC/selftests/read/why_lib.sh"

# cells COLUMN... <CSV: as Python reads them, a list for each row
cells()
{
	/usr/bin/python3 -c 'import csv, sys
rows = list(csv.DictReader(sys.stdin, strict=True))
assert all(None not in row and None not in row.values() for row in rows), "ragged"
print(*([row[name] for name in sys.argv[1:]] for row in rows))' "$@"
}

trace <<'EOF'
0 0 web/1/2 t:request_begin id=7 name='x' size=1
1000 0 web/1/2 t:query_begin
3000 0 web/1/2 t:query_end
5000 0 web/1/2 t:request_end id=7 size=2 status=200
6000 0 web/1/2 t:request_begin id=8
7000 0 web/1/2 t:tx_begin
8000 0 web/1/2 t:tx_commit
EOF
check_prints 'a row for each span, as they end' \
	'BEGAN                DURATION      SELF  THREAD                    SPAN             FIELDS
14:00:00.000001000    2.00 us   2.00 us  web 1/2                   t:query
14:00:00.000000000    5.00 us   3.00 us  web 1/2                   t:request        id=7 name="x" size=1  -> id=7 size=2 status=200
14:00:00.000006000 unfinished         -  web 1/2                   t:request        id=8' ltt spans
check_match '--time is as for print' '^ +0\.000006000 unfinished' "$(ltt spans --time relative)"
check_eq 'JSON' \
	'{"name":"t:request","time_ns":1751292000000000000,"duration_ns":5000,"self_ns":3000,"pid":1,"tid":2,"comm":"web","fields":{"id":7,"name":"x","size":1},"end_fields":{"id":7,"size":2,"status":200},"lossy":false,"steps":[{"name":"t:query","count":1,"total_ns":2000}]}' \
	"$(ltt spans --json | sed -n 2p)"
check_prints 'CSV has a column for each field, under a name of its own' \
	'name,time,time_ns,duration_ns,self_ns,pid,tid,comm,lossy,"id","field.name","size","end.size","status"
"t:query",2025-06-30 14:00:00.000001000,1751292000000001000,2000,2000,1,2,"web",false,,,,,
"t:request",2025-06-30 14:00:00.000000000,1751292000000000000,5000,3000,1,2,"web",false,7,"x",1,2,200
"t:request",2025-06-30 14:00:00.000006000,1751292000000006000,,,1,2,"web",false,8,,,,' ltt spans --csv
check_fails 'one format at a time' 2 'not both' ltt spans --csv --json
check_fails 'no spans get a note' 0 'make no spans' ltt spans -e t:tx_commit

number=0
for value in "'=1+1'" "'+1'" "'-1'" "'@x'" "'\\x20=1'" "'\\n=1'" "'\\t=1'" "'\\r=1'" "\"'q\"" "'007'" "'1/2'" \
	"'a\",\"=1'" "'a\\nb'" "'\\033é\\udcff'" "'404\\x20gone'" -1 -inf 1.5 True None '[1,2]'; do
	printf '%s\n' "$((number += 1)) 0 =cmd/1/1 +t:s_begin v=$value"
done | trace
check_eq 'text that a spreadsheet would compute gets an apostrophe, and controls are escaped' \
	"$(words <<'EOF'
["'=1+1"] ["'+1"] ["'-1"] ["'@x"] ["' =1"] ["'\n=1"] ['\\t=1'] ['\\r=1'] ["''q"] ["'007"] ["'1/2"]
['a","=1'] ['a\nb'] ['\\x1bé\\xff'] ['404 gone'] ['-1'] ["'-Infinity"] ['1.5'] ['true'] [''] ['[1, 2]']
EOF
	)" "$(ltt spans --csv | LC_ALL=C.UTF-8 cells v)"
check_eq "... as does a span's or a thread's name" "[\"'+t:s\", \"'=cmd\"]" \
	"$(ltt spans --csv | head -n 2 | cells name comm)"

seq 501 | sed 's/.*/& 0 a\/1\/1 t:s_begin f&=1/' | trace
check_fails 'too many fields for CSV are an error' 1 "500 fields, so 'f501'" ltt spans --csv

trace <<'EOF'
1 0 a/1/1 t:s_begin
2 0 lose 5
3 0 a/1/1 t:s_end
EOF
check_fails 'losses get a note' 0 'lost 5 events' ltt spans --csv
check_match '... and mark their spans' 't:s +\(events were lost meanwhile\)$' "$(ltt spans 2>/dev/null)"

sched <"$HERE/why.txt"
check_eq 'with the scheduler, a row is split as the instance in stats is' \
	"$(query 'select(.name == "mc:request").slowest[] | parts')" \
	"$(ltt spans --json | jq -r "$PARTS"'select(.name == "mc:request") | parts')"
check_eq '... in CSV too' "['10000000', '1950000', '50000', '8000000', '0']" \
	"$(ltt spans --csv --where 'id == 14' | cells duration_ns running_ns runnable_ns blocked_ns unknown_ns)"
check_match '... and in the table' 'RUNNING +RUNNABLE +BLOCKED +UNKNOWN .* 1.95 ms +50.0 us +8.00 ms +- +mc' \
	"$(ltt spans --where 'id == 14' | words)"

"$HERE/big_trace.sh" busy 50000 2 2>/dev/null
mkdir spool
check_eq "many rows of CSV have babeltrace2's lengths" "$(span_lengths busy | cksum)" \
	"$(TMPDIR=spool ltt spans --csv busy | tr -d '"' | awk -F , 'NR > 1 && NF == 14 { print $1, $4 }' | sort | cksum)"
check '... and leave no file' rmdir spool
check_fails '... but need a folder for one' 1 'temporary file in spool: No such' env TMPDIR=spool ltt spans --csv busy
tap_done
