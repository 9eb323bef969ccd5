#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ltt print: its lines, its choice of events, and its colours.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

ctf ltt-trace <<'EOF2'
1000000000 0 web/10/10 http:accept n=1 peer='a"b'
1000000500 1 worker/10/11 db:query@3 n=2 rows=[1,-2] cached=True ratio=0.1
1500000000 1 lose 7
2000000000 0 cron/20/20 legacy:3 data=b'hi\0\xff'
3250000000 1 worker/10/11 http:close n=4
EOF2

check_eq 'lines are aligned, with losses in place and untyped bytes as hex and text' "$(cat <<'EOF2'
14:00:01.000000000  cpu0  web 10/10                 http:accept  n=1 peer="a\"b"
14:00:01.000000500  cpu1  worker 10/11              db:query     n=2 rows=[1, -2] cached=true ratio=0.1
LOSS
14:00:02.000000000  cpu0  cron 20/20                legacy:3     data=<68 69 00 ff> |hi..|
14:00:03.250000000  cpu1  worker 10/11              http:close   n=4
EOF2
)" "$(ltt print | sed 's/^14:00:01\.[0-9]*  cpu1  \*\*\* lost 7 events .*\*\*\*$/LOSS/')"

times_as()
{
	ltt print "$@" | grep -v lost | sed 's/  cpu.*//; s/^ *//' | words
}
check_eq 'relative times' '0.000000000 0.000000500 1.000000000 2.250000000' "$(times_as --time relative)"
check_eq 'relative times do not move with the choice of events' 2.250000000 \
	"$(times_as --time relative -e http:close)"
check_eq 'delta times' '+0.000000000 +1.250000000' "$(times_as --time delta --since 1s)"
check_eq 'dates, in the local zone' '2025-06-30 16:00:03.250000000' \
	"$(TZ=EET-2 times_as --time date --since 2s)"

# chooses EVENTS OPTION...
chooses()
{
	expected=$1
	shift
	check_eq "$* chooses $expected" "$expected" "$(ltt print --json "$@" | jq -r .event | words)"
}
chooses 'accept lost close' -e 'http:*'
chooses 'query lost 3' -e db:query -e 'legacy:?'
chooses 'accept lost' -e 'http:*' -x '*:close'
chooses 'lost 3' -p 20
chooses 'query lost close' --tid 11
chooses '3 close' --since 1s
chooses 'accept' --until 499ns
chooses '3' --since 14:00:02 --until 14:00:03.249999999
chooses 'close' --since '2025-06-30 14:00:03.25'
chooses 'close' --since @1751292002.000000001
chooses '3 close' --since @1751292002000000000ns
chooses 'query lost 3' -e 'db:query, legacy:3,'
chooses 'accept lost' -x db:query,legacy:3 -x 'http:[c,]lose'
chooses 'query lost' -l ERR
chooses 'accept query lost 3 close' -p 10,20
chooses 'accept lost 3' --tid '10 20'
for time in 1000MS '1 s' 1sec 1000000µs 0s1000ms; do
	chooses '3 close' --since "$time"
done
chooses 'accept query lost 3 close' --until 1min
check_eq 'a style may be in capitals' +0.000000000 "$(times_as --time DELTA --color Never --since 2s)"

printf '%s\n' '1 0 a/1/1 web:get_begin' '2 0 a/1/1 web:getter' '3 0 a/1/1 web:get_end' \
	'4 0 a/1/1 a,b:c' '5 0 a/1/1 org:app:started' '6 0 a/1/1 org:app:run_begin' \
	'7 0 a/1/1 org:app:run_end' | ctf names
chooses 'get_begin get_end' -e web:get names
chooses getter -e 'web:*' -x '*:get' names
chooses c -e 'a,b:*' names
check_eq 'a facility with a colon is the same to print, stats and export' 'org:app' "$({
	ltt print --json -e 'org:*' names | jq -r .facility
	ltt stats --json -e 'org:*' names | jq -r 'select(.type == "event").facility'
	ltt export --perfetto -e 'org:*' --span org:app:started,org:app:run_end names -o - |
		jq -r '.traceEvents[].cat | values'
} | sort -u)"

# From 14:00 until 10:00 on the next day
printf '%s\n' '0 0 a/1/1 t:start' '72000000000000 0 a/1/1 t:morning' | ctf overnight
chooses morning --since 09:00 overnight
chooses 'start morning' --since 13:00 --until 11:00 overnight

check_eq 'a JSON line has the promised keys' \
	'{"time_ns":1751292003250000000,"cpu":1,"pid":10,"tid":11,"comm":"worker","facility":"http","event":"close","fields":{"n":4}}' \
	"$(ltt print --json --since 2s)"
check_eq 'a loss in JSON has its CPU and count' '[1,7]' \
	"$(ltt print --json | jq -c 'select(.event == "lost") | [.cpu, .fields.events]')"

check_fails 'a pattern that matches nothing is named' 0 "'htp:\*' matched no event" ltt print -e 'htp:*'
check_fails 'so is a choice that leaves nothing' 0 'leave out every event' ltt print -p 99
check_fails 'a bad time is a usage error' 2 "--since takes a time.*'12:xx'" ltt print --since 12:xx
check_fails 'and one whose second part has no unit' 2 "not '1h30'" ltt print --since 1h30
check_fails 'so is a day that does not exist' 2 "not '2025-02-31'" ltt print --since 2025-02-31
check_fails 'so is a range that runs backwards' 2 'later than' ltt print --since 2 --until 1
check_fails 'and a bad style' 2 "wall, date, relative or delta, not 'x'" ltt print --time x
check_fails 'a full disk is an error' 1 'No space left' sh -c 'ltt print >/dev/full'

escape=$(printf '\033')
coloured()
{
	case $(cat) in
	'') echo 'no output' ;;
	*"$escape"*) echo yes ;;
	*) echo no ;;
	esac
}
for command in print stats; do
	check_eq "$command has colours on a terminal" yes "$(on_terminal "ltt $command" | coloured)"
	check_eq '... but not with NO_COLOR' no "$(on_terminal "NO_COLOR=1 ltt $command" | coloured)"
	check_eq '... nor in a pipe' no "$(ltt $command | coloured)"
	check_eq '... unless asked' yes "$(ltt $command --color always | coloured)"
done

ctf hostile <<'EOF2'
1 0 \033[2Jc/5/5 a:b_begin text='\033[2J\n\udcff' max=18446744073709551615 min=-9223372036854775808 x=nan y=-inf
2 0 \033[2Jc/5/5 a:b_end
EOF2
check_eq 'no escape sequence gets through' no "$({ ltt print hostile && ltt stats hostile; } | coloured)"
check_match 'such bytes are shown' '\\x1b\[2Jc 5/5 .*text="\\x1b\[2J\\n\\xff"' "$(ltt print hostile)"
check_match 'JSON has exact integers, and strings for what is not a number' \
	'"max":18446744073709551615,"min":-9223372036854775808,"x":"NaN","y":"-Infinity"' \
	"$(ltt print --json hostile)"
ltt print --json hostile >lines.json && ltt stats --json hostile >>lines.json &&
	ltt export --perfetto hostile -o timeline.json && tr -d '\n' <timeline.json >>lines.json ||
	echo 'ltt failed' >>lines.json
check 'every JSON output is strictly valid' /usr/bin/python3 -c '
import json, sys
for line in open("lines.json", encoding="utf-8"):
	json.loads(line, parse_constant=sys.exit)'

ctf lengths <<'EOF2'
1 0 a/1/1 a:b _n_length=5 n=7 _s_length=-3 s='abc' _t_length=3 t='abc' _u_length='x' u='y' v=[1]
EOF2
check_eq "a sequence's length is hidden, but no field of the program's own" \
	'{"_n_length":5,"n":7,"_s_length":-3,"s":"abc","_t_length":3,"t":"abc","_u_length":"x","u":"y","v":[1]}' \
	"$(ltt print --json lengths | jq -c .fields)"
check_agrees 'fields that are named like lengths' lengths

ctf contained <<'EOF2'
1 0 init/300/300/1 a:b
EOF2
check_eq "a container's identity is shown" '[300,1,300]' \
	"$(ltt print --json contained | jq -c '[.pid, .context.vpid, .context.pid_ns]')"

tap_done
