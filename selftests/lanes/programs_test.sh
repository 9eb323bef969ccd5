#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Whole programs: which of them write by lane, and that the way never shows in the trace.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

built=$LTT_BUILD/selftests/lanes
seq 0 999 | awk '{ print "writer:number number=" $1
		   print "writer:text text=\"some words\" list=[" $1 "]" }' >expected

has_all_events()
{
	ltt print "$name.trace" >printed && grep -o 'writer:.*' printed | tr -s ' ' | cmp - expected
}

# try NAME WAY COMMAND...: WAY is "lane" if most events must take one, and "call" if none may.
try()
{
	name=$1 way=$2
	shift 2
	ltt start "$name" --mode discard -e 'writer:*'
	"$@" >"$name.out" 2>&1
	tap_result $? "$name: the program runs"
	by_lane=$(sed -n 's/^by_lane=//p' "/sys/kernel/debug/ltt/traces/$name/stats")
	ltt snapshot "$name" -o "$name.trace"
	ltt stop "$name"
	check "$name: the trace has each event" has_all_events
	if [ "$way" = lane ]; then
		check "$name: most came by lane" test "$by_lane" -gt 1000
	else
		check_eq "$name: all came by call" 0 "$by_lane"
	fi
}

try shared lane "$built/writer"
try lttng lane "$built/lttng-writer"
try no-rseq call env GLIBC_TUNABLES=glibc.pthread.rseq=0 "$built/writer"
try musl call "$built/writer-musl"

# Each step through a restartable sequence aborts it, so one that was tried again would never end.
try gdb lane gdb -nx -batch -ex 'break halfway' -ex run -ex 'stepi 1000' \
	-ex 'print rounds > 500' -ex continue "$built/writer"
check_match "gdb: single steps get past a tracepoint" '^[$]1 = 1$' "$(cat gdb.out)"
check_match "gdb: the program ends well" 'exited normally' "$(cat gdb.out)"
tap_done
