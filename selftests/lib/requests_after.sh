#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each request's span lies between the times that its server took around the two events.
# shellcheck disable=SC2016

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# check_lengths TRACE SLACK_NS
check_lengths()
{
	ltt stats --json -n 1000 "$traces/$1" >summary 2>notes
	check_eq "$1: no pair looks wrong" '' "$(cat notes)"

	jq -rn --slurpfile bounds "$traces/$1.bounds" --argjson slack "$2" '
		(reduce (inputs | .slowest[]?) as $s ({}; .["\($s.name) \($s.fields.n)"] = $s.duration_ns)) as $spans |
		$bounds[] | $spans["web:request \(.server) \(.n)"] as $length |
		select(.least - $slack <= $length and $length <= .most + $slack) | .server' summary >right

	for server in "$bin"/requests-*; do
		name=${server##*/}
		check_eq "$1: each of the 1,000 in $name has its own length" 1000 "$(grep -cxF "$name" right)"
	done
}

set -- "$bin"/requests-*
check_eq 'there are five servers' 5 $#
check_lengths requests--no-lanes 0
# By lane, the kernel's interface allows each event's time a microsecond.
check_lengths requests 2000
tap_done
