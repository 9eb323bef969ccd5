#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

ltt print --json "$traces/cases" >json
babeltrace2 "$traces/cases" >text 2>warnings

# query SCENARIO FILTER: jq's FILTER, over the array of its events
query()
{
	grep "\"comm\":\"$1\"" json | jq -crs "map(select(.facility != \"life\")) | $2"
}

# squeeze SCENARIO: its events, with a run of x or of 日 shown as its length
squeeze()
{
	grep -aE "procname = \"($1)\"" text | grep -av ' life:' | names_and_fields | perl -pe 's/(x{10,})/length($1) . "*x"/ge;
		s/((?:日)+)/length($1) \/ 3 . "*日"/ge; s/(\[1\] = \d+), [][\d=, ]*(\[\d+\] = )/$1, ..., $2/;
		s/([\x00-\x09\x0b-\x1f\xfe\xff])/sprintf("<%02x>", ord $1)/ge'
}

check_eq 'babeltrace2 has no warning' '' "$(cat warnings)"
check_eq 'a daemon is recorded under its own pid' '[true]' \
	"$(query daemon 'map(.pid == .fields.getpid)')"
check_eq 'each of 1,000 children is recorded' '[true,1000]' \
	"$(query children '[map(.fields.n) == [range(1000)], (map(.pid) | unique | length)]')"
check_eq 'tracing goes on after every descriptor is closed' \
	'process:reused: { round = 0 }
process:closed: { long_text = "1000*x" }
process:reused: { long_text = "1000*x" }' "$(squeeze close)"
check_eq 'and in a new user namespace' '[1,2]' "$(query unshare 'map(.fields.arg0)')"
check_eq 'threads that close the device, and children forked among them, lose nothing' \
	'[20,2000,2000]' "$(query threads 'group_by([.event, (select(.event == "thread") | .tid)]) | map(length)')"
check_eq 'a signal handler and the loop that it interrupts lose nothing' \
	"$(cat "$traces/signals.out")" \
	"$(query signals 'group_by(.event) | reverse | map(length) | join(" ")')"
check_eq 'constructors and destructors can trace' '["constructor","destructor"]' \
	"$(jq -cs 'map(select(.facility == "life" and .comm == "unshare") | .event)' json)"

check 'odd payloads come back whole, or cut and marked' same "$here/payloads.expected" squeeze odd
check 'their JSON is UTF-8' iconv -f UTF-8 -t UTF-8 -o /dev/null json
check_eq 'and has every event' "$(wc -l <"$here/payloads.expected")" "$(query odd length)"

check_eq 'old and new builds both decode' 'plugin:called: { n = 5 }
plugin:called: { build = "new", n = 5 }' "$(squeeze 'old|new')"
check_eq 'both shared objects are recorded' '[1,2]' "$(query both 'map(.fields.n)')"
check_eq 'every load of the plugin is recorded' true "$(query reload 'map(.fields.n) == [range(1000)]')"
tap_done
