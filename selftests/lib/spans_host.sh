#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Fields, async spans and counters with all four back ends, in each way that a span can end.

# shellcheck source=selftests/lib/spans.sh
. "$LTT_SRC/selftests/lib/spans.sh"

for each in gcc clang g++; do
	build_spans $each -KERNEL-DEBUG-USDT-LTTNG
done
check_spans built/*

for program in "$bin"/inline-*; do
	check "${program##*/}: ltt list has its names and levels" same "$here/inline.list" ltt list "$program"
done

# The function that nothing calls has probes too, which the linker would like to drop.
printf '%s\n' '#include <ltt/trace.h>' 'void unused(int n) { ltt_mark(a, b, n); ltt_mark(a, c); }' \
	'int main(int argc, char **argv) { ltt_mark(a, b, argc + 41); }' >collected.c
compile gcc -O2 -DLTT_USE_USDT -ffunction-sections -fdata-sections -c collected.c
for linker in bfd gold lld mold; do
	gcc -fuse-ld=$linker -Wl,--gc-sections -o $linker collected.o
	# shellcheck disable=SC2016
	check_match "$linker --gc-sections: a USDT probe fires" '^.1 = 42$' \
		"$(gdb -nx -batch -readnever -ex 'break -probe-stap a:b' -ex run -ex 'print $_probe_arg0' \
			$linker 2>&1)"
done
tap_done
