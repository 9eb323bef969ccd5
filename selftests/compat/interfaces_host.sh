#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What was released is still there, unchanged. See Documentation/compatibility.rst.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

readonly HERE=$LTT_SRC/selftests/compat LIBRARY=$LTT_BUILD/lib/libltt-user.so

# check_record WHAT RECORD ACTUAL
check_record()
{
	check_eq "$1: all that was released is unchanged" '' "$(grep -vxFf <(echo "$3") "$HERE/$2")"
	check_eq "$1: all that is new has been added to $2" '' "$(grep -vxFf "$HERE/$2" <<<"$3")"
}

symbols=$(nm -D --defined-only "$LIBRARY" | awk '$2 != "A" { print $3 }')
check_record symbols symbols.txt "$symbols"
check_match 'the soname stays' 'soname: \[libltt-user.so.1\]' "$(readelf -d "$LIBRARY")"
check 'the prototypes stay' cc -fsyntax-only -I"$LTT_SRC/uapi" -I"$LTT_SRC/libltt-user/include" \
	-I"$LTT_SRC/libltt-user/lttng/include" -include ltt/ltt.h -include ltt/provider.h \
	-include lttng/ltt/runtime.h -x c "$HERE/calls.txt"
check_eq 'each symbol has its prototype in calls.txt' "$(cut -d @ -f 1 <<<"$symbols" | sort -u)" \
	"$(grep -o 'ltt_[a-z_]*(' "$HERE/calls.txt" | tr -d '(' | sort)"

check_record 'x86 layouts' layouts.txt "$("$HERE/layouts.sh" i686-linux-gnu x86_64-linux-gnu)"
check_record 'ARM layouts' layouts.txt "$("$HERE/layouts.sh" arm-linux-gnueabihf aarch64-linux-gnu)"
check_record options options.txt "$("$LTT_SRC/selftests/install/options.sh")"
tap_done
