#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# gcc's 16 choices of back ends, and the other compilers with all four.

# shellcheck source=selftests/lib/backends.sh
. "$LTT_SRC/selftests/lib/backends.sh"

set -- "$bin"/backends*
check_eq 'there are 16 choices' 16 $#

for compiler in clang g++ clang++; do
	check "$compiler builds all four with no warning" compile $compiler -Wall -Wextra -Werror \
		-DLTT_USE_KERNEL -DLTT_USE_DEBUG -DLTT_USE_USDT -DLTT_USE_LTTNG \
		"$here/programs/backends.c" -o "$compiler-KERNEL-DEBUG-USDT-LTTNG" \
		-L"$LTT_BUILD/lib" -Wl,-rpath,"$LTT_BUILD/lib" -lltt-user -llttng-ust
done
check_backends "$@" ./*-KERNEL-DEBUG-USDT-LTTNG

compile gcc -DLTT_USE_DEBUG -DLTT_DEBUG_LOGGER=my_log -o logged "$here/programs/backends.c"
check_eq 'a logger gets the lines instead, and cannot spoil errno' \
	"$(sed 's/.*/<&>/' debug.expected && echo 'have=1 enabled=1 evaluations=1111')" "$(./logged 2>&1)"

cat >own.c <<'EOT'
#include <sys/sdt.h>
#include <ltt/trace.h>
int main(int argc, char **argv)
{
	DTRACE_PROBE1(own, probe, argv);
	ltt_mark(our, probe, argc);
}
EOT
compile gcc -DLTT_USE_USDT -o own own.c
check_eq "a program's own <sys/sdt.h> probes stay" 'own our' \
	"$(readelf -n own | sed -n 's/.*Provider: //p' | xargs)"
tap_done
