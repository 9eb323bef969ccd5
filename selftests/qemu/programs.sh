#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: programs.sh ROW [LIST]
#
# Cross-builds, statically, the programs that a row cannot take from the host's
# build: `ltt`, the C tests in LIST (see run-list.sh), and those that a script
# there names in a comment, "# programs: PATH...".

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/lib.sh"

# cross_build PREFIX PATH...
cross_build()
{
	local out=$LTT_BUILD/cross/$1 paths=("${@:2}")

	[ $# -gt 1 ] || return 0
	mkdir -p "$out"
	locked "$out" logged "$out/log" fresh_make -C "$LTT_SRC" O="$out" CROSS_COMPILE="$1" \
		LDFLAGS=-static "${paths[@]/#/$out/}"
}

programs_of_scripts()
(
	cd "$LTT_SRC"
	awk '$3 ~ /\.sh$/ { print $3 }' "$list" | xargs -r sed -n 's/^# programs: //p' | tr ' ' '\n'
)

row=$1 list=${2:-/dev/null}
cross=$(row_get "$row" cross)
cross32=$(row_get "$row" cross32)
read -ra packages <<<"$(row_get "$row" packages)"
"$LTT_SRC/tools/need-packages.sh" "${packages[@]}"

if [ -n "$cross" ]; then
	mapfile -t paths < <(awk '$3 !~ /^cross|\.sh$/ { print $3 }' "$list" && programs_of_scripts)
	cross_build "$cross" bin/ltt "${paths[@]}"
fi
if [ -n "$cross32" ]; then
	mapfile -t paths < <(sed -n "s|.* cross/$cross32/||p" "$list" && programs_of_scripts)
	cross_build "$cross32" "${paths[@]}"
fi
