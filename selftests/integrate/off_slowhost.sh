#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# With CONFIG_LTT_USERSPACE_GENERIC=n, the kernel is the one that it was without ltt.

# shellcheck source=selftests/integrate/tree.sh
. "$LTT_SRC/selftests/integrate/tree.sh"

export KBUILD_BUILD_TIMESTAMP='Jan 1 00:00:00 UTC 2000' KBUILD_BUILD_VERSION=1

# build_kernel y|n
build_kernel()
{
	local kbuild=(make -s -j"$(nproc)" -C linux O="$PWD/objects" ARCH=x86_64)

	printf 'CONFIG_%s\n' {EXPERT,CC_OPTIMIZE_FOR_SIZE}=y "LTT_USERSPACE_GENERIC=$1" >wanted
	"${kbuild[@]}" KCONFIG_ALLCONFIG="$PWD/wanted" allnoconfig && "${kbuild[@]}" vmlinux
}

copy_tree 6.12 linux || exit
check 'the pristine tree builds' build_kernel n
cp objects/vmlinux pristine
check 'make integrate' ltt_make integrate linux
check 'the tree builds with ltt off' build_kernel n
check 'Kconfig knows the option' grep -x '# CONFIG_LTT_USERSPACE_GENERIC is not set' objects/.config
check 'vmlinux is the same, byte for byte' cmp pristine objects/vmlinux

# This kernel has no SMP, debugfs, cgroups, namespaces or users.
check 'the smallest of kernels builds with ltt in it' build_kernel y
check_match 'and has the calls' ' T __x64_sys_ltt_trace_generic' \
	"$(nm objects/vmlinux | grep sys_ltt_)"
tap_done
