#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What programs do that has broken other tracers. cases_after.sh reads the trace.

# The script runs under one recorder, since each takes a second to start under emulation.
if [ -z "${RECORDED-}" ]; then
	mkdir -p "$LTT_SHARED/lib"
	RECORDED=1 exec ltt record -o "$LTT_SHARED/lib/cases" --mode block --wait 10 -- "$0"
fi

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# The shared folder would be the slowest part of each load.
cp "$bin"/plugin-?.so "$LTT_BUILD/lib/libltt-user.so.1" .
export LD_LIBRARY_PATH="$PWD"

# scenario PROGRAM NAME: runs it under the process name NAME, by which its events are found
scenario()
{
	ln -s "$bin/$1" "$2" && "./$2" "$2" >"$traces/$2.out"
}

for name in daemon children close unshare threads signals; do
	check "$name" scenario processes "$name"
done
check 'odd payloads' scenario payloads odd
check 'an old build' "$bin/old"
check 'a new one' "$bin/new"

check 'two shared objects with the same probes' scenario loader both
check "unloading leaves the program's descriptors open" scenario loader unload
check 'a plugin loads 1,000 times with no growth, while traces start and stop' scenario loader reload
tap_done
