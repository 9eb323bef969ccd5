#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A jump past a span does not compile, or where no compiler can tell, does no harm.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

export LTTNG_HOME="$PWD"
source=$here/programs/jumps.c

# refused COMPILER JUMP BACK_END [MACRO]: with warnings off, so that only an error will do
refused()
{
	said=$(compile "$1" -w -fsyntax-only -DPAST_"$2" -DLTT_USE_"$3" -DSPAN="${4:-ltt_span}" "$source" 2>&1)
	check_match "$1, $3: $2 past ${4:-ltt_span} is refused, with the cause" \
		'^1 .*error: [^|]*jump.*cannot_jump_past_ltt__span_jump___past' \
		"$? $(echo "$said" | tr '\n' ' ')"
}

# runs COMPILER ARGUMENT...: builds it, and prints the exit status and the debug lines
runs()
{
	compile "$@" "$source" -o jumps -L"$LTT_BUILD/lib" -Wl,-rpath,"$LTT_BUILD/lib",--as-needed \
		-lltt-user -llttng-ust || return
	./jumps 2>lines
	echo $? "$(sed 's/^\[debug\] \(.*\): Tracepoint \(.*\) from .*/\1:\2/' lines)" | xargs
}

for jump in GOTO SWITCH ASM_GOTO; do
	for back_end in KERNEL DEBUG USDT LTTNG; do
		refused gcc $jump $back_end
	done
	for other in clang g++ clang++; do
		refused $other $jump KERNEL
	done
done
for each in gcc clang g++ clang++; do
	refused $each GOTO KERNEL ltt_async_span
done
refused clang COMPUTED_GOTO KERNEL
refused clang++ COMPUTED_GOTO KERNEL

for level in -O0 -O2; do
	for back_end in KERNEL USDT LTTNG; do
		check_eq "gcc $level, $back_end: a computed goto does no harm" 0 \
			"$(runs gcc $level -DPAST_COMPUTED_GOTO -DLTT_USE_$back_end)"
	done
	for gnu in gcc g++; do
		check_match "$gnu $level, DEBUG: it gives an end with no beginning" '^0 (jump)?:past_end$' \
			"$(runs $gnu $level -DPAST_COMPUTED_GOTO -DLTT_USE_DEBUG -DLTT_USE_KERNEL)"
	done
done

expected=0
for span in left_by_break in_a_macro in_a_macro repeated repeated; do
	expected="$expected jump:${span}_begin jump:${span}_end"
done
for each in gcc clang g++ clang++; do
	check_eq "$each: jumps out of, around and within spans keep them paired" "$expected" \
		"$(runs $each -Wall -Wextra -Wvla -Werror -DLTT_USE_DEBUG -DLTT_USE_KERNEL)"
done

for level in -O0 -O2; do
	check_eq "gcc $level: a span draws no warning of an extension, or of the stack" 0 \
		"$(runs gcc $level -pedantic -Wvla -Wvla-larger-than=0 -Wtrampolines -Wstack-usage=1024 \
			-Wshadow -fstack-protector-strong -Wstack-protector -Werror -DLTT_USE_KERNEL)"
	check_match "gcc $level: nor an executable stack" 'GNU_STACK.* RW ' "$(readelf -lW jumps)"
done

printf '%s\n' '#include <ltt/trace.h>' 'void work(void);' \
	'void f(void) { ltt_span(a, b); work(); }' >bare.c
compile gcc -O2 -fstack-protector-strong -DLTT_USE_KERNEL -c bare.c
check_eq 'a span with no argument earns no canary' 'ltt_emit work' \
	"$(nm -u bare.o | grep -oE 'ltt_emit|work|stack_chk' | xargs)"
tap_done
