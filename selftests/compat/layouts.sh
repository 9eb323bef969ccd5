#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: layouts.sh TARGET32 TARGET64
#
# Prints each public size, offset and constant of uapi/, <ltt/runtime.h>, <ltt/provider.h> and
# <lttng/ltt/runtime.h>. A line has a name, and its value for each of two targets
# of clang's. A member's value is OFFSET+SIZE. A string stands once.
set -euo pipefail
shopt -s inherit_errexit

src=$(dirname "$0")/../..

# compile TARGET OPTION... < CODE. The host's kernel headers do for any target's fixed-size types.
compile()
{
	clang --target="$1" -ffreestanding -I"$src/uapi" -I"$src/libltt-user/include" \
		-idirafter /usr/include -idirafter "/usr/include/$(cc -print-multiarch)" \
		-I"$src/libltt-user/lttng/include" -include lttng/ltt/runtime.h \
		-include ltt/provider.h -x c -o - "${@:2}" -
}

# A name, then one or two expressions, with tabs between
expressions()
{
	compile "$1" -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics </dev/null | awk -v OFS='\t' '
	/^.-/ { type = "" }
	/^.-RecordDecl .* (struct|union) ltt_[a-z_]* definition$/ {
		type = $(NF - 1)
		full = $(NF - 2) " " type
		print "sizeof(" type ")", "sizeof(" full ")"
	}
	/-FieldDecl |-EnumConstantDecl / { sub(/ \047.*/, "") }
	/^. .-FieldDecl / && type {
		print type "." $NF, "offsetof(" full ", " $NF ")", "sizeof(((" full " *)0)->" $NF ")"
	}
	/-EnumConstantDecl .* LTT_/ { print $NF, $NF }'

	macros "$1" | awk -v OFS='\t' '$2 !~ /^"/ { print $1, $1 }'
	printf '%s\t%s\n' 'LTT_RECORD_EVENT(0xabcdef12)'{,} 'LTT_RECORD_SIZE(0xabcdef12)'{,}
}

macros()
{
	compile "$1" -E -dM </dev/null | sed -n 's/^#define \(LTT_[A-Z][A-Z0-9_]* .\)/\1/p' |
		grep -v ^LTT_MODULE_REGISTRATION | LC_ALL=C sort
}

# values TARGET < EXPRESSIONS
values()
{
	awk -F '\t' '{ printf "unsigned long long v%d[] = { %s, %s };\n", NR, $2, $3 ? $3 : -1 }' |
		compile "$1" -S -emit-llvm |
		sed -n '/^@v/ { s/.*\[i64 \([0-9]*\), i64 \([-0-9]*\)\].*/\1+\2/; s/+-1$//; p; }'
}

list=$(expressions "$2")
narrow=$(values "$1" <<<"$list")
wide=$(values "$2" <<<"$list")
paste -d ' ' <(cut -f 1 <<<"$list") <(echo "$narrow") <(echo "$wide")
macros "$2" | grep ' "'
