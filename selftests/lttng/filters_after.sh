#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Each filter chooses the same events of one program under real LTTng and under --where. The
# first six are after the examples in lttng-event-rule(7).

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

# chosen TRACE: its events' numbers, by babeltrace2
chosen()
{
	babeltrace2 "$1" | sed 's/.* seq = \([0-9]*\),.*/\1/' | xargs
}

number=0
while read -r filter; do
	number=$((number + 1))
	"$LTT_SRC/selftests/lttng-record.sh" -e 'filters:*' -f "$filter" "real-$number" \
		"$built/real/filters" </dev/null &
done <"$here/filters/filters.txt"
wait

number=0
while read -r filter; do
	number=$((number + 1))
	expected=$(chosen "real-$number")
	count=$(echo "$expected" | wc -w)
	check "LTTng chooses some events, and not all: $filter" test "$count" -gt 0 -a "$count" -lt 200
	check_eq '... and ltt print the same' "$expected" \
		"$(ltt print --json --where "$filter" "$LTT_SHARED/filters/all" | jq .fields.seq | xargs)"
done <"$here/filters/filters.txt"

for number in 2 3; do
	check_eq "ltt record chooses the same with filter $number" "$(chosen "real-$number")" \
		"$(chosen "$LTT_SHARED/filters/$number")"
done
tap_done
