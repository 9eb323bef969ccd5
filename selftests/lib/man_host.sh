#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The library's man pages install and format cleanly, and their examples compile.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

check 'they install' env -u MAKEFLAGS make -C "$LTT_SRC" O="$LTT_BUILD" install-man DESTDIR="$PWD" MANDIR=/man
for page in 2/ltt_register_generic.2 2/ltt_trace_generic.2 3/ltt_trace.3 3/ltt_mark.3; do
	check_eq "${page#*/} formats with no warning" '' "$(groff -man -ww -z "man/man$page" 2>&1)"
done
for page in 2/ltt_trace_generic.2 3/ltt_trace.3; do
	groff -man -Tascii -P-cbou "man/man$page" | sed -n '/^EXAMPLES/,/^       }$/p' | sed 1d >example.c
	check "the example of ${page#*/} compiles" compile gcc -DLTT_USE_KERNEL -Wall -Wextra -Werror \
		example.c -L"$LTT_BUILD/lib" -lltt-user
done

sed -n 's/^#define \(ltt_[a-z0-9_]*\)(.*/\1/p' "$LTT_SRC"/libltt-user/include/ltt/trace.h \
	"$LTT_SRC"/libltt-user/include/ltt/fields.h | sort >macros
check 'the headers have macros' grep -qx ltt_mark macros
for page in man/ltt_trace.3 instrumenting.rst; do
	check_eq "$page names every macro" '' \
		"$(grep -ow 'ltt_[a-z0-9_]*' "$LTT_SRC/Documentation/$page" | sort -u | comm -23 macros -)"
done
tap_done
