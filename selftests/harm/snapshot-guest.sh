#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The guest's part of snapshot_slowhost.sh. It saves to a disk, whose dirty pages the cgroup
# pays for, and leaves a copy of the snapshot and the cgroup's figures in the current folder.
set -eu

PATH=$LTT_BUILD/selftests/harm:$PATH
cgroup=/sys/fs/cgroup/ltt-snapshot

overwritten()
{
	ltt status | awk 'NR == 2 { print $10 }'
}

# Once the snapshot has begun, this prints the memory that cannot be reclaimed at once.
sample()
{
	until [ -e /tmp/done ]; do
		awk '/^(anon|kernel|shmem|file_dirty|file_writeback) / { bytes += $2 }
			/^slab_reclaimable / { bytes -= $2 } END { print bytes }' $cgroup/memory.stat
	done
}

while read -r driver; do
	/run/ltt/busybox insmod "$driver"
done <drivers
mkdir /tmp/disk
mount -t ext4 /dev/vda /tmp/disk
echo +memory >/sys/fs/cgroup/cgroup.subtree_control
mkdir $cgroup
echo $(((8 << 20) - 4096)) >$cgroup/memory.max

ltt start flight --buffer 64M
writers=
for cpu in 0 1 2 3 4 5 6 7; do
	nice -n 19 wide flood $cpu $((64 << 20)) >>/tmp/wrapped &
	writers="$writers $!"
done
until [ "$(wc -l </tmp/wrapped)" -eq 8 ]; do
	sleep 1
done

sample >/tmp/samples &
sampler=$!
before=$(overwritten)
status=0
sh -c "echo 0 >$cgroup/cgroup.procs && exec ltt snapshot flight -o /tmp/disk/snapshot" || status=$?
echo $(($(overwritten) - before)) >overwritten
touch /tmp/done
# shellcheck disable=SC2086 # a list
kill $writers
wait $sampler
ltt stop flight

sort -n /tmp/samples >samples
cat $cgroup/memory.events >events
cat $cgroup/memory.peak >peak
umount /tmp/disk
exit $status
