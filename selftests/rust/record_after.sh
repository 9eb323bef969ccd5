#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the readers find in the traces of record_test.sh.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

# listed NAME PATTERN: of what `ltt list -p` printed
# shellcheck disable=SC2317 # called by check_file
listed()
{
	grep -E "^($2)" "$1.out" | tr -s ' '
}

ln -s "$LTT_SHARED"/rust/* .

check_file 'each macro writes its fields' syntax events macros -e 'syntax:*' -e 'span:*'
check_file 'values come back exactly, or as their text' values events macros -e 'value:*'
check_file 'a generic function writes each type as itself' generic events macros -e 'generic:*'
check_file 'levels and types' types \
	listed macros 'level:|span:outer|syntax:load|value:(greatest|unsigned|hex|f32)'
check_file 'a fork or a mark while an event is being registered' fork \
	events macros -e 'fork:*' -e 'allocator:*'
check 'strings of every length' python3 "$here/lengths.py" macros
check_eq 'a name is split at its last colon' '["syntax:with","colons"]' \
	"$(ltt print --json -e 'syntax:with*' macros | jq -c '[.facility, .event]')"
check_eq 'the readers pair every span' \
	'span:call_get 1 0 span:outer 1 0 span:query 2 0 span:request 1 0 span:step 1 0' \
	"$(ltt stats --json -e 'span:*' macros | jq -r 'select(.type == "span") |
		"\(.name | sub(" "; "_")) \(.count) \(.unfinished + .unbegun)"' | sort | xargs)"

check_file "the layer's names, spans and values" layer events layer
check_file "the layer's levels" layer-levels \
	listed layer 'cases::layer:(error|info|trace|odd)|shop:|tracing:debug'
for trace in late beside alone; do
	check_file "a trace that starts later: $trace" $trace events $trace
done

check '1,000 interleaved requests each get their own length' \
	python3 "$here/requests.py" requests requests.out
for trace in macros layer; do
	check_eq "babeltrace2 reads as many events: $trace" "$(ltt print $trace | wc -l)" \
		"$(babeltrace2 $trace | wc -l)"
done
tap_done
