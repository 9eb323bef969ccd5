#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: integrate.sh add|remove|patch KERNEL_SOURCE
#
# ltt's change to a kernel tree is some files of its own, and a marked block in
# a few of the kernel's. The whole change is first made in a scratch folder, so
# a tree that cannot take it is refused untouched.
set -euo pipefail

readonly OLDEST=5.10
readonly BEGIN='ltt: begin' END='ltt: end'
readonly OWN=(kernel/ltt Documentation/trace/ltt tools/testing/selftests/ltt
	include/uapi/linux/ltt.h include/uapi/linux/ltt_format.h)
readonly ROWS=('__SYSCALL(1000, sys_ltt_register_generic)' '__SYSCALL(1001, sys_ltt_trace_generic)')

top=$(realpath "$(dirname "$0")/../..")

die()
{
	echo "integrate: $*" >&2
	exit 1
}

# hook FILE [ANCHOR] < TEXT: put a marked TEXT after the line that matches ANCHOR, or at the end.
# $old gets FILE as it is without ltt, and $new as it is with it.
hook()
{
	local file=$1 anchor=${2-} open='# ' close='' line

	[ -f "$kdir/$file" ] || die "$kdir is not supported: it has no $file"
	if [ ! -e "$old/$file" ]; then
		mkdir -p "$old/${file%/*}" "$new/${file%/*}"
		[ "$(grep -c "$BEGIN" "$kdir/$file")" = "$(grep -c "$END" "$kdir/$file")" ] ||
			die "$kdir/$file has lost one of its '$BEGIN' or '$END' lines"
		sed "/$BEGIN/,/$END/d" "$kdir/$file" >"$old/$file"
		chmod --reference="$kdir/$file" "$old/$file"
		cp -p "$old/$file" "$new/$file"
	fi
	case $file in
	*.h) open='/* ' close=' */' ;;
	*.rst) open='.. ' ;;
	esac

	line=$(grep -n -e "$anchor" "$new/$file" | tail -n 1 | cut -d: -f1) ||
		die "$kdir is not supported: no line of $file matches '$anchor'"
	[ -z "$(tail -c 1 "$new/$file")" ] || die "$kdir/$file does not end with a newline"
	printf '%s\n' "$open$BEGIN$close" "$(cat)" "$open$END$close" >"$scratch/block"
	sed -i "${line}r $scratch/block" "$new/$file"
}

hook_build()
{
	hook kernel/trace/Kconfig <<<'source "kernel/ltt/Kconfig"'
	hook kernel/Makefile <<-'EOF'
		obj-$(subst m,y,$(CONFIG_LTT_USERSPACE_GENERIC)) += ltt/
	EOF
	hook tools/testing/selftests/Makefile '^TARGETS += lkdtm$' <<<'TARGETS += ltt'
	printf '\n.. toctree::\n   :maxdepth: 1\n\n   ltt/index\n' | hook Documentation/trace/index.rst
}

# hook_tables FILE ANCHOR ASSIGNMENT...
hook_tables()
{
	{
		cat <<-'EOF'
			-include include/config/auto.conf
			ifdef CONFIG_LTT_USERSPACE_GENERIC
			include $(srctree)/kernel/ltt/Makefile.syscalls
		EOF
		printf '%s\n' "${@:3}" endif
	} | hook "$1" "$2"
}

# if_configured LINE...: for a C header
if_configured()
{
	printf '%s\n' '#if IS_ENABLED(CONFIG_LTT_USERSPACE_GENERIC)' "$@" '#endif'
}

# hook_generic_header ARCH
hook_generic_header()
{
	if_configured "${ROWS[@]}" '#undef __NR_syscalls' '#define __NR_syscalls 1002' |
		hook "arch/$1/include/asm/unistd.h" '^#include <uapi/asm/unistd.h>'
}

hook_arm64_headers()
{
	local header=arch/arm64/include/asm/unistd.h

	if_configured "${ROWS[@]}" | hook arch/arm64/include/asm/unistd32.h
	# The header is read more than once.
	hook $header '^#define __ARM_NR_COMPAT_END' <<<'#undef __NR_compat_syscalls'
	if_configured '#undef __NR_compat_syscalls' '#define __NR_compat_syscalls 1002' |
		hook $header '^#define __NR_compat_syscalls'
	hook_generic_header arm64
}

hook_riscv_headers()
{
	hook_generic_header riscv
	# Until it has wrappers, which declare themselves, the table needs the calls declared.
	[ ! -e "$kdir/arch/riscv/include/asm/syscall_wrapper.h" ] || return 0
	if_configured 'struct ltt_facility_info;' \
		'long sys_ltt_register_generic(const struct ltt_facility_info __user *, u32 __user *);' \
		'long sys_ltt_trace_generic(u32, u32, const void __user *, size_t);' |
		hook arch/riscv/include/asm/syscall.h '^#include <linux/err.h>'
}

# shellcheck disable=SC2016 # the variables are make's
hook_syscalls()
{
	hook_tables arch/x86/entry/syscalls/Makefile '^syscall64 :=' \
		'syscall32 := $(ltt-tables)/arch/x86/entry/syscalls/syscall_32.tbl' \
		'syscall64 := $(ltt-tables)/arch/x86/entry/syscalls/syscall_64.tbl'
	# In 5.10 they are remade only for a newer table, which the kernel's own is not.
	hook arch/x86/entry/syscalls/Makefile <<-'EOF'
		$(addprefix $(uapi)/,$(uapisyshdr-y)) $(addprefix $(out)/,$(syshdr-y)): \
			$(wildcard include/config/ltt/userspace/generic.h)
	EOF
	hook_tables arch/arm/tools/Makefile '^syscall :=' \
		'syscall := $(ltt-tables)/arch/arm/tools/syscall.tbl'
	# Before 6.11, the tables of these two are C headers.
	if [ -e "$kdir/arch/arm64/kernel/Makefile.syscalls" ]; then
		hook_tables arch/arm64/kernel/Makefile.syscalls '^syscalltbl =' \
			'syscalltbl = $(ltt-tables)/arch/arm64/tools/syscall_%.tbl'
	else
		hook_arm64_headers
	fi
	if [ -e "$kdir/arch/riscv/kernel/Makefile.syscalls" ]; then
		hook_tables arch/riscv/kernel/Makefile.syscalls '^syscall_abis_64' \
			'syscalltbl := $(ltt-tables)/scripts/syscall.tbl'
	elif [ -d "$kdir/arch/riscv" ]; then
		hook_riscv_headers
	fi
}

# own DESTINATION FILE...
own()
{
	[ $# -eq 1 ] || install -D -m 644 -t "$new/$1" "${@:2}"
}

stage_own_files()
(
	cd "$top"
	shopt -s nullglob
	own kernel/ltt Kconfig kernel/Kbuild kernel/*.{c,h,sh} tools/integrate/Makefile.syscalls
	# A build in the checkout leaves this, with the answers for another kernel.
	rm -f "$new/kernel/ltt/compat_config.h"
	own include/uapi/linux uapi/linux/*.h
	# Text only, so that patch(1) can make the same change.
	own Documentation/trace/ltt Documentation/*.{rst,svg}
	own tools/testing/selftests/ltt selftests/abi/*.[ch] tools/integrate/selftests/*
)

check_series()
{
	local series

	series=$(sed -n 's/^\(VERSION\|PATCHLEVEL\) = //p' "$kdir/Makefile" | paste -sd.)
	[ -n "${ANY_KERNEL-}" ] || printf '%s\n' $OLDEST "$series" | sort -CV ||
		die "$kdir is Linux ${series:-of no known version}, and ltt needs $OLDEST or later." \
			"ANY_KERNEL=1 tries it all the same."
}

check_free()
{
	local path

	! grep -rqsE '^100[01][[:space:]]' --include='syscall*.tbl' "$kdir"/arch/{x86/entry,arm/tools} \
		"$kdir/arch/arm64" "$kdir/scripts" || die "$kdir already uses system call 1000 or 1001"
	is_integrated && return
	for path in "${OWN[@]}"; do
		[ ! -e "$kdir/$path" ] || die "$kdir/$path exists, and is not from \`make integrate\`"
	done
}

is_integrated()
{
	grep -qs "$BEGIN" "$kdir/kernel/Makefile"
}

# Unchanged files keep their times, so that kbuild rebuilds no more than it must.
# Changed ones are replaced, so that a hard-linked copy of the tree is not affected.
copy_changes()
{
	local file

	(cd "$1" && find . -type f) | while read -r file; do
		cmp -s "$1/$file" "$kdir/$file" ||
			install -D -m "$(stat -c %a "$1/$file")" "$1/$file" "$kdir/$file"
	done
}

# Sources that an earlier release of ltt had, and this one has not
remove_stale()
{
	local file

	(cd "$kdir" && find "${OWN[@]}" -regex '.*\.\([ch]\|rst\|svg\)' ! -name '*.mod.c' \
		! -name compat_config.h) |
		while read -r file; do
			[ -e "$new/$file" ] || rm "$kdir/$file"
		done
}

write_patch()
{
	cat <<-EOF
		Subject: [PATCH] Add ltt, userspace tracing done by the kernel

		CONFIG_LTT_USERSPACE_GENERIC adds two system calls and /dev/ltt.

		Upstream-Status: Pending
		---
	EOF
	(cd "$scratch" && git -c core.fileMode=true diff --no-index --no-prefix --no-color \
		--no-ext-diff --no-renames a b) || [ $? -eq 1 ]
}

[[ $# -eq 2 && $1 =~ ^(add|remove|patch)$ ]] || die "usage: $0 add|remove|patch KERNEL_SOURCE"
action=$1 kdir=$2
[ -n "$kdir" ] || die "name the kernel's source folder: KDIR=/path/to/linux"
[[ -f $kdir/Makefile && -f $kdir/kernel/fork.c ]] ||
	die "$kdir is not a kernel source tree (for a tree of headers, use \`make modules\`)"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
old=$scratch/a new=$scratch/b

if [ "$action" != remove ]; then
	check_series
	check_free
elif ! is_integrated; then
	echo "ltt is not in $kdir: nothing to do."
	exit
fi
hook_build
hook_syscalls
stage_own_files

case $action in
add)
	copy_changes "$new"
	remove_stale
	echo "ltt is in $kdir. Set CONFIG_LTT_USERSPACE_GENERIC to m or y, under \"Kernel hacking\"."
	;;
remove)
	copy_changes "$old"
	(cd "$kdir" && rm -rf "${OWN[@]}")
	echo "ltt is gone from $kdir."
	;;
patch)
	write_patch
	;;
esac
