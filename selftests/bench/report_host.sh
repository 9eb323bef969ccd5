#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The benchmark's judgement: a missed target is shown as such, and a trace that lacks
# an event is refused. `make bench` itself takes too long to run here.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

bench=$LTT_SRC/selftests/bench

# report LINE...
report()
{
	printf '%s\n' "$@" >figures
	python3 -B "$bench/report.py" figures --json bench.json --chart chart.svg
}

# json EXPRESSION: of the parsed file, which is `j`
json()
{
	python3 -c "import json; j = json.load(open('bench.json')); print($1)"
}

table=$(report 'device/ioctl/0 600' 'device/typed/16 850' \
	'device/lttng/16 1300' 'device/lttng_inline/16 1200' \
	'pair-device/call/threads 1.69' 'pair-device/call/threads/control 2' \
	'pair-device/call/processes 1.7' 'pair-device/call/processes/control 2' 2>err)
check_eq 'a miss fails the run' '1: 2 of 4 targets missed' "$?: $(cat err)"
check_match 'a figure at its bound meets it' 'empty ioctl +250 +<= 250 +met$' "$table"
check_match "one above it misses, by the peer's cheapest build" \
	'LTTng-UST +0.708 +<= 0.7 +MISSED$' "$table"
check_match 'a lower bound is met from above' 'processes by device.* 0.85 +>= 0.85 +met$' "$table"
check_match 'and missed from below' 'threads by device.* 0.845 +>= 0.85 +MISSED$' "$table"
check_eq 'the JSON has the same verdicts, and none without figures' '[True, False, True, False]' \
	"$(json '[target["met"] for target in j["targets"]]')"
check_eq 'and the figures' 850.0 "$(json 'j["figures"]["device/typed/16"]')"
check 'a partial run leaves the chart alone' test ! -e chart.svg
check 'a run that meets its targets succeeds' report 'device/lane/16 140'

report "$(PYTHONPATH=$bench python3 -B -c '
import chart
for name in chart.FIGURES:
    print(name, 2000 if name == "device/usdt/16" else 500)')" >/dev/null 2>&1
check_eq 'the chart is well-formed, and its bars are to scale' '[100, 400]' "$(python3 -c '
from xml.etree import ElementTree
bars = ElementTree.parse("chart.svg").findall("{*}rect[@x]")
print(sorted({int(bar.get("width")) for bar in bars}))')"

"$LTT_SRC/selftests/read/big_trace.sh" trace 10000 2 >&2
echo 'trace 10001' >expected
check_match 'a trace that lacks an event is refused' 'has 10000 events .* 10001 were written.* 1$' \
	"$({ "$bench/count.sh" 2>&1; echo $?; } | xargs)"
echo 'trace 10000' >expected
check 'a whole one is accepted' "$bench/count.sh"

check_match 'a mistyped part is refused' "no part 'devise'" "$("$bench/bench.sh" devise 2>&1)"
tap_done
