#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# programs: selftests/embedded/writer
#
# The guest's own ltt, which is static and cross-built on other machines, records a grandchild.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

out=$LTT_SHARED/recorded
mkdir "$out"
check 'ltt record runs' ltt record -o "$out/trace" -- \
	sh -c "'$LTT_BUILD/selftests/embedded/writer' | cat >'$out/writer'"

said=$(ltt tail --sched -- sh -c 'exit 3' 2>&1)
status=$?
if [ -d /sys/kernel/tracing ]; then
	check_match "--sched shows the command's exit" '^3 .* linux:exit +code=3 signal=0$' \
		"$status $(echo "$said" | grep linux:exit)"
else
	check_match 'a kernel with no tracepoints refuses --sched by name' \
		'^1 ltt tail: --sched needs tracepoints.*CONFIG_TRACEPOINTS' "$status $said"
fi
tap_done
