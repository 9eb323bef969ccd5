#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The man page formats cleanly and names all that the header has, and its example runs.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

page=$LTT_SRC/Documentation/man/ltt_provider.3
check_empty 'it formats with no warning' sh -c "groff -man -ww -z '$page' 2>&1"

names()
{
	grep -oE '\b(ltt_provider|LTT_TYPE|LTT_PROVIDER)_[A-Za-z0-9_]+' "$1" | sort -u
}

names "$LTT_SRC/libltt-user/include/ltt/provider.h" | grep -vx LTT_PROVIDER_H >declared
check 'the header has names' grep -qx ltt_provider_define declared
check_eq 'the page has each of them' '' "$(names "$page" | comm -23 declared -)"

groff -man -Tascii -P-cbou "$page" | sed -n '/^EXAMPLES/,/^       }$/p' | sed 1d >example.c
for each in gcc g++; do
	check "$each builds its example" compile $each -Wall -Wextra -Werror example.c -o example \
		-L"$LTT_BUILD/lib" -Wl,-rpath,"$LTT_BUILD/lib" -lltt-user
done
check 'which runs, with or without the module' ./example
tap_done
