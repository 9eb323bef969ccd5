#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: demo.sh TRACE
#
# Records two examples in a guest, into the folders TRACE and TRACE-sched, and reads them on
# the host. TRACE.html is the report of the second.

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

# The server's file goes to the guest's own /tmp.
in_guest()
{
	cat <<-EOF
		trace=\$PWD/$(printf %q "${trace##*/}")
		ltt record --force -o "\$trace" -- \$LTT_BUILD/examples/checksum \$LTT_SRC/libltt-user &&
			cd /tmp && seq 200 | sed 's/.*/get user000042/; 100s/.*/save/' |
			ltt record --sched --force -o "\$trace-sched" -- \$LTT_BUILD/examples/kv-server
	EOF
}

heading "ltt record -- checksum FOLDER, and ltt record --sched -- kv-server, in QEMU (about 20 s)"
(cd "$(dirname "$trace")" && "$HARNESS/boot.sh" "{ $(in_guest); } >/dev/null" </dev/null)

heading "ltt print $trace: the first events, and the last"
"$ltt" print "$trace" | sed -n 1,8p
echo ...
"$ltt" print "$trace" | tail -n 12

heading "ltt stats -n 0 $trace"
"$ltt" stats -n 0 "$trace"

heading "ltt stats -n 1 $trace-sched: one of the server's requests was slow. Who held it up?"
"$ltt" stats -n 1 "$trace-sched" | sed -n '/^kv:request: /,/^$/p'

heading "ltt report $trace-sched: the same as a web page"
"$ltt" report --force -o "$trace.html" "$trace-sched"
