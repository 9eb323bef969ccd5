#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: demo.sh TRACE
#
# Records the checksum example in a guest, into the folder TRACE, and reads that on the host.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/lib.sh"

readonly EXAMPLE=libltt-user/examples/checksum
trace=$1 ltt=$LTT_BUILD/bin/ltt

heading()
{
	printf '\n=== %s\n\n' "$*"
}

heading "The example sums files on four threads. Each of its subsystems has a probe file:"
(cd "$LTT_SRC" && ls $EXAMPLE/trace_probes_*.h)
echo
sed -n '/^LTT_EVENT/,/^$/p' "$LTT_SRC/$EXAMPLE/trace_probes_scan.h"

heading "ltt record -- checksum FOLDER, on Debian's kernel in QEMU (about 20 s)"
(cd "$(dirname "$trace")" && "$HARNESS/boot.sh" "ltt record --force -o $(printf %q "${trace##*/}") \
	-- \$LTT_BUILD/examples/checksum \$LTT_SRC/libltt-user >/dev/null" </dev/null)

heading "ltt print $trace: the first events, and the last"
"$ltt" print "$trace" | sed -n 1,8p
echo ...
"$ltt" print "$trace" | tail -n 12

heading "ltt stats -n 0 $trace"
"$ltt" stats -n 0 "$trace"
