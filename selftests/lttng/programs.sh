#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: programs.sh VARIANT
#
# Runs the programs that build.mk made in one of its ways, and stops if one fails.
set -eu

cd "$LTT_BUILD/selftests/lttng/$1"
for program in ceph classes cxx fields habits messages qemu qt ros2 tor; do
	if [ $program = ceph ] && [ -e ceph ]; then
		./ceph ./ceph.so
	elif [ -e $program ]; then
		./$program
	fi
done
