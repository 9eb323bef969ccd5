#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# make integrate, unintegrate and patch, on those parts of Linux 6.12 that they read

# shellcheck source=selftests/integrate/tree.sh
. "$LTT_SRC/selftests/integrate/tree.sh"

readonly TREE='a tree'
source=$(kernel_source 6.12) || exit
old_headers=$("$LTT_SRC/selftests/qemu/fetch.sh" kernel linux-headers-amd64) || exit

fresh_tree()
{
	rm -rf "$TREE"
	mkdir "$TREE"
	tar -C "$source" -c Makefile kernel/{fork.c,Makefile,trace/Kconfig} scripts/syscall.tbl \
		include/uapi/linux/types.h Documentation/trace/index.rst arch/x86/entry/syscalls \
		arch/arm/tools arch/arm64/tools arch/{arm64,riscv}/kernel/Makefile.syscalls \
		tools/testing/selftests/Makefile | tar -C "$TREE" -x
}

# check_refusal NAME MESSAGE COMMAND...: after COMMAND, run in the tree, it is refused
check_refusal()
{
	local before message

	fresh_tree
	(cd "$TREE" && "${@:3}")
	before=$(fingerprint "$TREE")
	message=$(ltt_make integrate "$TREE" 2>&1)
	check_match "$1 is refused" "^2 .*$2" "$? $message"
	check_eq "$1 is untouched" "$before" "$(fingerprint "$TREE")"
}

fresh_tree
check_round_trip 6.12 "$TREE"
check_match 'there is nothing to unintegrate twice' 'nothing to do' "$(ltt_make unintegrate "$TREE")"

ltt_make integrate "$TREE" >&2
integrated=$(fingerprint "$TREE")
for file in include/uapi/linux/ltt{,_format}.h Documentation/trace/ltt/index.rst \
	kernel/ltt/compat.sh tools/testing/selftests/ltt/Makefile; do
	check "the tree has $file" test -s "$TREE/$file"
done
echo '/* old */' | tee "$TREE/kernel/ltt/gone.c" >>"$TREE/kernel/ltt/main.c"
ltt_make integrate "$TREE" >&2
check_eq 'an older ltt is brought up to date' "$integrated" "$(fingerprint "$TREE")"

echo '# mine' >>"$TREE/kernel/Makefile"
ltt_make unintegrate "$TREE" >&2
check_eq "the user's later edits stay" "$(cat "$source/kernel/Makefile" - <<<'# mine')" \
	"$(cat "$TREE/kernel/Makefile")"

check_refusal 'Linux 5.9' 'is Linux 5.9, and ltt needs 5.10' set_series 5 9
check 'ANY_KERNEL=1 takes it' ltt_make integrate "$TREE" ANY_KERNEL=1
for series in 5.10 6.6 10.0; do
	(cd "$TREE" && set_series ${series%.*} ${series#*.})
	check "Linux $series is taken" ltt_make integrate "$TREE"
done
check_refusal 'a tree of headers' 'not a kernel source tree' rm kernel/fork.c
check_refusal 'a tree without ARM' 'has no arch/arm/tools/Makefile' rm -r arch/arm
fresh_tree
rm -r "$TREE/arch/riscv"
check_round_trip 'a tree without RISC-V' "$TREE"

# A vendor may take the tables of 6.11 for one architecture, and leave another's headers.
for arch in arm64 riscv; do
	fresh_tree
	rm "$TREE/arch/$arch/kernel/Makefile.syscalls"
	tar -C "$old_headers"/usr/src/*-common -c "arch/$arch/include/asm" | tar -C "$TREE" -x
	check "a tree with only $arch's old headers is taken" ltt_make integrate "$TREE"
	check "they have the calls" grep -q sys_ltt_trace_generic "$TREE/arch/$arch/include/asm/unistd.h"
	check "and so has the other's table" grep -q ltt-tables "$TREE"/arch/*/kernel/Makefile.syscalls
done

check_refusal 'a changed Makefile' 'no line of arch/arm/tools/Makefile' \
	sed -i '/^syscall :=/d' arch/arm/tools/Makefile
for table in arch/x86/entry/syscalls/syscall_32.tbl arch/arm/tools/syscall.tbl scripts/syscall.tbl; do
	check_refusal "a tree with 1001 in $table" 'already uses system call' \
		sed -i '1i 1001 common vendor sys_vendor' $table
done
check_refusal "somebody else's kernel/ltt" 'kernel/ltt exists' mkdir kernel/ltt
check_refusal 'a block with no end' 'has lost one of its' sed -i '1i # ltt: begin' kernel/Makefile
check_match 'KDIR is asked for' 'KDIR=/path' "$(make -s -C "$LTT_SRC" integrate KDIR= 2>&1)"
tap_done
