#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The commands ask for lanes, and say what share of the events came that way.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# lanes_of_trace: what `ltt status --json` says of the only trace's lanes
lanes_of_trace()
{
	ltt status --json | sed 's/.*"lanes"/"lanes"/'
}

check_match 'the share follows the summary, and is not 100% while some came by call' \
	'^0 ltt record: 50,000 events, 0 lost, [0-9.]+ MiB in lanes, 99% by lane $' \
	"$(outcome ltt record -o lanes --mode block --wait 10 -- writer count 50000)"
check_match '--no-lanes' '^0 ltt record: 50,000 events, 0 lost, [0-9.]+ MiB in calls $' \
	"$(outcome ltt record -o calls --mode block --wait 10 --no-lanes -- writer count 50000)"
check_match 'untyped events never come by lane' '^0 ltt record: 500 events, .* in untyped $' \
	"$(outcome ltt record -o untyped -- sh -c 'raw-writer sizes 1 500 >/dev/null')"

check_match 'tail uses lanes' '"lanes":true,"by_lane":[0-9]{4},"by_lane_percent":9[0-9]}$' \
	"$(ltt tail -- sh -c 'writer count 2000; ltt status --json >status' >/dev/null &&
		cat status)"
check_match 'but not with --no-lanes' '"lanes":false,"by_lane":0,"by_lane_percent":0}$' \
	"$(ltt tail --no-lanes -- sh -c 'writer count 2000; ltt status --json >status' >/dev/null &&
		cat status)"

ltt start flight --buffer 8M
check_eq 'start allows lanes' '"lanes":true,"by_lane":0,"by_lane_percent":0}' "$(lanes_of_trace)"
raw-writer sizes 1 2000 >/dev/null
check_match 'status shows no share while none came by lane' ' 2000 +0 +0 +0$' "$(ltt status)"
writer count 70
check_eq 'and 1% for a few among thousands' 1% "$(column BY_LANE)"
check_match 'whose number is in the JSON' '"by_lane":[1-6],"by_lane_percent":1}' "$(lanes_of_trace)"
ltt stop flight

ltt start flight --no-lanes
writer count 2000
check_eq 'start --no-lanes' '2000 "lanes":false,"by_lane":0,"by_lane_percent":0}' \
	"$(column BUFFERED) $(lanes_of_trace)"
ltt stop flight

check_match 'a module that has no lanes is not asked for them' '^0 .* 2,000 events, .* in old $' \
	"$(outcome with_old_module record -o old -l debug -- writer count 2000)"
keep_traces
tap_done
