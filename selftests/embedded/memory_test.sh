#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# programs: selftests/cli/raw-writer
#
# Saving buffers that are larger than the caller's memory cgroup.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

# Where there is such an ltt, it starts several times faster.
PATH=$LTT_BUILD/selftests/cli/static:$PATH
cgroup=/sys/fs/cgroup/ltt-memory
# Not in /tmp, whose pages cannot be reclaimed.
out=$LTT_SHARED/memory
fill="'$LTT_BUILD/selftests/cli/raw-writer' sizes 60001 60240 >/dev/null"

# inside COMMAND...
inside()
{
	sh -c "echo 0 >$cgroup/cgroup.procs && exec \"\$@\"" - "$@" 2>&1
}

# most_held COMMAND...: runs it, and prints the most bytes that its cgroup could not reclaim
most_held()
{
	{
		inside "$@" >&2
		: >ended
	} &
	most=0
	until [ -e ended ]; do
		bytes=$(awk '/^(anon|kernel|file_dirty|file_writeback) / { sum += $2 }
			END { print sum }' $cgroup/memory.stat)
		[ "$bytes" -le "$most" ] || most=$bytes
	done
	wait
	echo "$most"
}

echo +memory >/sys/fs/cgroup/cgroup.subtree_control
mkdir $cgroup "$out"
ltt start flight --buffer 16M
sh -c "$fill"
check 'a snapshot of 14 MiB needs under 8 MiB' \
	test "$(most_held ltt snapshot flight -o "$out/snapshot" 2>log)" -lt $((8 << 20))
check_match 'and has every event' ' 240 events, 0 lost' "$(cat log)"
ltt stop flight

echo 8M >$cgroup/memory.max
check_match 'record --mode overwrite fits in 8 MiB' ' 240 events, 0 lost' \
	"$(inside ltt record --mode overwrite --buffer 16M -o "$out/record" -- sh -c "$fill")"
check 'nothing was killed' grep -x 'oom_kill 0' $cgroup/memory.events
rm -r "$out"
rmdir $cgroup
tap_done
