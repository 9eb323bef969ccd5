#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Fields, async spans and counters: each compiler with all 16 choices of back ends, and each linker.

# shellcheck source=selftests/lib/spans.sh
. "$LTT_SRC/selftests/lib/spans.sh"

collect='-O2 -fPIC -ffunction-sections -fdata-sections -Wl,--gc-sections'

for each in gcc clang g++ clang++; do
	for program in "$bin"/backends*; do
		# shellcheck disable=SC2086
		build_spans $each "${program##*/backends}" $collect -flto
	done
done
check_spans built/*

for each in gcc clang g++ clang++; do
	for linker in bfd gold lld mold; do
		# shellcheck disable=SC2086
		build_spans $each -KERNEL-USDT $collect -fuse-ld=$linker
		mv built/$each-KERNEL-USDT $each-$linker
		check_probes ./$each-$linker
	done
	check "$each: every field macro builds for LTTng" compile $each -Wall -Wextra -Werror -O2 \
		-DLTT_USE_LTTNG -o inline "$here/programs/inline.c" -llttng-ust
	"$LTT_SRC/selftests/lttng-record.sh" -e 'limits:*,mixed:*,plain:*,span:*,declared:*,counter:*' \
		$each.trace ./inline
	# LTTng has one layout for each name, and alone_begin has two.
	check_eq "$each: which records the same values" "$(cat "$here/inline.expected")" \
		"$(events $each.trace | sed 's/alone_begin_2/alone_begin/')"
done

cat >namesakes.c <<'EOT'
#include <ltt/probes.h>
LTT_ENUM(light, int, ltt_label_as("red", 0))
LTT_ENUM(door, int, ltt_label_as("shut", 0))
int main(void)
{
	ltt_mark(a, state, ltt_enum(is, light, 0));
	ltt_mark(a, state, ltt_enum(is, door, 0));
	ltt_mark(a, loud, ltt_level(err));
	ltt_mark(a, loud);
}
EOT
compile gcc -DLTT_USE_LTTNG -o namesakes namesakes.c -llttng-ust
"$LTT_SRC/selftests/lttng-record.sh" -e 'a:*' namesakes.trace ./namesakes
check_eq 'under LTTng, marks of one name keep their own labels and levels' 'DEBUG red DEBUG shut ERR DEBUG' \
	"$(babeltrace2 -f loglevel namesakes.trace | grep -oE 'DEBUG|ERR|red|shut' | xargs)"
tap_done
