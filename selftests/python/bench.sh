#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: bench.sh
#
# Counts the instructions of Python's marks and spans in a guest, beside an empty call and a
# call to logging with a plain FileHandler on tmpfs. Takes under a minute. Fails if an event
# was not recorded, or if a target is missed. PYTHON names another interpreter.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
source=$(cd "$here/../.." && pwd)
python=${PYTHON:-/usr/bin/python3}
export LTT_BUILD=${LTT_BUILD:-$source/build}
"$source/tools/need-packages.sh" babeltrace2 python3-dev
make -s -C "$source" O="$(realpath --relative-base="$source" "$LTT_BUILD")" PYTHON="$python" \
	WITH_PYTHON=1 all
work=$(mktemp -d "${TMPDIR:-/var/tmp}/ltt-python.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

KERNEL=debian-6.1 ICOUNT=1 CLOCKSOURCE=tsc "$source/selftests/qemu/boot.sh" "
	cd \$(mktemp -d -p /tmp) || exit
	PYTHONPATH='$LTT_BUILD/python' PYTHONHASHSEED=0 ltt record -o trace -x 'off:*' -- \
		'$python' -B '$here/bench.py' 2>said
	status=\$?
	cp -R trace log written '$work' || cat said
	exit \$status" || missed=1

# The mark is one event, and the span two.
written=$(cat written)
echo "trace $((3 * written))" >expected
"$source/selftests/bench/count.sh"
if [ "$(grep -cx 'miss key=colour size=64' log)" != "$written" ]; then
	echo "bench.sh: the log does not have the $written lines that were written" >&2
	exit 1
fi
exit "${missed:-0}"
