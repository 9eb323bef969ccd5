#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Damaged ELF files and notes for `ltt list`, under AddressSanitizer and UBSan.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

runs=15000
[ -z "${LTT_LONG-}" ] || runs=300000

# Small seeds, so that most changes land in bytes that are read.
mkdir corpus
for compiler in gcc i686-linux-gnu-gcc; do
	compile $compiler -DLTT_USE_KERNEL -Os -s -shared -fPIC -nostdlib \
		-Wl,-z,noseparate-code,-z,norelro,-z,max-page-size=16 -o "corpus/$compiler" \
		"$here/programs/backends.c"
	check_match "$compiler's seed has events" '^circuit:opened' "$(ltt list "corpus/$compiler")"
done
"$bin/fuzz_elf" -seed=1 -runs=$runs -reload=0 -timeout=600 corpus 2>log
tap_result $? 'no input crashes, leaks, hangs or reaches the terminal'
tail -n 40 log >&2
# A last input that is run again, to look for a leak, counts twice.
check 'every input was run' test "$(sed -n 's/^Done \([0-9]*\) runs.*/\1/p' log)" -ge $runs
tap_done
