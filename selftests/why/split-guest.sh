#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The guest's part of split_host.sh. The current folder has the programs and the disk's
# drivers, and gets the traces. All is done in memory, since the guest's clock leaps while
# it waits for the host.
set -eu

results=$PWD
cp -R . /tmp/work
cd /tmp/work
chmod 777 .
export PATH="$PWD:$PATH"

as_user()
{
	setpriv --reuid=1000 --regid=1000 --clear-groups "$@"
}

/run/ltt/busybox insmod configfs.ko
/run/ltt/busybox insmod null_blk.ko irqmode=2 completion_nsec=40000000 gb=1
chmod 666 /dev/nullb0

# The daemon is nice, so that the client's hog gets most of the CPU. The hog is traced too, as
# otherwise a worker of the kernel's that happened to follow it would stand for it.
as_user ltt record --sched -o daemon -- \
	sh -c 'nice -n 5 memcached -t 2 -A -s socket & client socket || { kill $!; exit 1; }'

as_user ltt record --sched -o clocks -- actor \
	span alone times 10 work 1000 sleep 2000 end end \
	span calls times 200 work 100 call 150 end end \
	hog \
	span crowded times 5 work 6000 sleep 2000 end end \
	span crowded-calls times 40 work 1000 call 150 sleep 500 end end

cp -R daemon clocks "$results"
