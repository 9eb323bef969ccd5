#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# programs: selftests/embedded/writer
#
# A trace taken with nothing but busybox

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

out=$LTT_SHARED/busybox
mkdir "$out" bin
/run/ltt/busybox --install -s bin
PATH=$PWD/bin

# Where ltt is built in, the row has the parameter on the kernel's command line.
if [ -n "$LTT_MODULE" ]; then
	check 'the module unloads' rmmod ltt
	check 'it loads with boot_trace_kb' insmod "$LTT_MODULE" boot_trace_kb=1024
fi
for copy in first second; do
	"$LTT_BUILD/selftests/embedded/writer" >"$out/$copy.writer"
	check_eq "the $copy writer runs" 0 $?
	check 'cp -r copies the trace' cp -r /sys/kernel/debug/ltt/traces/boot "$out/$copy"
done
if [ -n "$LTT_MODULE" ]; then
	check 'the module unloads with its trace' rmmod ltt
	check 'it loads again' insmod "$LTT_MODULE"
fi
tap_done
