#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A snapshot while users' buffers have all the memory that they may.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

cgroup=/sys/fs/cgroup/ltt-memory
parameter=/sys/module/ltt/parameters/user_buffer_kb
quota=$(cat $parameter)
half=$(awk '/^MemTotal/ { print int($2 / 2) }' /proc/meminfo)

take_the_rest()
{
	as_user 1001 ltt start rest --buffer $((half / $(nproc --all) - 16384))k -e none
}

snapshot_inside()
{
	outcome sh -c "echo 0 >$cgroup/cgroup.procs && exec ltt snapshot $id -f -o snapshot"
}

echo +memory >/sys/fs/cgroup/cgroup.subtree_control
mkdir $cgroup
echo 8M >$cgroup/memory.max
echo "$half" >$parameter
as_user 1000 ltt start flight --buffer 16M
id=$(column ID)
as_user 1000 writer count 3

check 'another user takes the rest' take_the_rest
check_match 'a snapshot still works' '^0 .* 3 events' "$(outcome as_user 1000 ltt snapshot flight)"
check_match 'but its cgroup must pay' '^1 .*no memory for a copy' "$(snapshot_inside)"
check 'and nothing is killed for it' grep -x 'oom_kill 0' $cgroup/memory.events
as_user 1001 ltt stop rest
check_match 'until there is room again' '^0 .* 3 events' "$(snapshot_inside)"
check 'which the snapshot gives back' take_the_rest

as_user 1001 ltt stop rest
ltt stop "$id"
echo "$quota" >$parameter
rmdir $cgroup
tap_done
