#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# next FILE: the trace goes on with the lines of FILE
next()
{
	length=$(wc -l <"$1")
	tail -n +$((seen + 1)) all | head -n "$length" >part
	seen=$((seen + length))
	diff "$1" part
}

events "$traces/builds" >all
seen=0
seq 0 1999 | awk '{ printf "system%d:event%d: { n%d = %d, twice = %d }\n", $1 / 40, $1 % 40, $1, $1, 2 * $1 }' >many

for program in "$bin"/fields-* "$bin"/cxx-* "$bin"/inline-* "$bin/many-2000" "$bin"/backends-KERNEL*; do
	name=${program##*/}
	expected=$here/${name%%-*}.expected
	[ "$name" != many-2000 ] || expected=many
	check "$name: every name and value comes back" next "$expected"
done
check_eq "the example's events hold its results" "$(sort "$traces/example.sums")" \
	"$(ltt print --json -e file:summed "$traces/builds" |
		jq -r '.fields | "\(.crc) \(.bytes) \(.path)"' | sort)"

check_eq 'only warnings and worse pass -l warning' 'all:enums all:texts' \
	"$(events "$traces/selected" | cut -d: -f1,2 | sort -u | xargs)"
tap_done
