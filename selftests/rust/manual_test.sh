#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The page on Rust shows what its examples do. The host has built them: see cargo.sh.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

page=$LTT_SRC/Documentation/rust.rst

# What a page shows of `ltt print`, and what that prints, in one form
shown()
{
	sed -n 's/^ *\.\.\. //p; s|^[0-9:.]*  *cpu.* [0-9]*/[0-9]*  *||p' "$1" |
		sed 's/ span_id=[0-9]\{1,\}/ span_id=.../; s/  */ /g; s/ $//'
}

mkdir -p src/bin target
ln -s "$bin" target/debug
"$LTT_SRC/selftests/run-page.sh" -n "$page" | sed '1i cargo() { :; }' | sh >output
check_eq 'every command succeeds' 0 $?
check_eq 'the page shows six events' 6 "$(shown "$page" | wc -l)"
check_eq 'and they are the ones recorded' "$(shown "$page")" "$(shown output)"
tap_done
