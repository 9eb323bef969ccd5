#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# speedscope loads what ltt export writes, and finds the same spans.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

command -v npm >/dev/null || "$LTT_SRC/tools/need-packages.sh" npm || exit
npm install --prefix . --ignore-scripts --no-audit --no-fund speedscope@1.25.0 >&2 || exit

# view TIMELINE: speedscope puts a span's fields after its name
view()
{
	"$HERE/viewer.py" node_modules/speedscope "$1"
}

ctf small <"$HERE/timeline.txt"
ltt export --perfetto --span q:put,q:take,job small -o small.json
check_eq 'spans have their lengths, fields, parents, processes and threads' "$(cat <<'EOF2'
3499 ns: db:query {"at end":{"rows":2}} in http:request {"id":7} of web (pid 10), worker (tid 11)
8000 ns: http:request {"id":7} in null of web (pid 10), worker (tid 11)
7 ns: http:request (unfinished) {"id":8} in null of web (pid 10), worker (tid 11)
2000 ns: x:first {} in null of cron (pid 20), cron (tid 20)
EOF2
)" "$(view small.json | jq -r '"\(.ns) ns: \(.name) in \(.inside) of \(.thread)"')"

"$HERE/big_trace.sh" big 10000 2
ltt export --perfetto big -o big.json
view big.json | jq -r '"\(.name | split(" ")[0]) \(.ns)"' | sort >lengths
span_lengths big >expected
check_eq 'a busy trace has 4,000 spans' 4000 "$(wc -l <expected)"
check '... and each has its length in the viewer, to the nanosecond' cmp expected lengths

tap_done
