#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# programs: selftests/why/plain
#
# Records programs that have no tracepoints, and spans whose middle is lost or overwritten.
# threads_after.sh reads them.

# shellcheck source=selftests/why/lib.sh
. "$LTT_SRC/selftests/why/lib.sh"

cp "$LTT_BUILD32/selftests/why/plain" plain32
check 'an ordinary user records a 64-bit and a 32-bit program' \
	as_user 1000 ltt record --sched -o plain -- sh -c 'plain && ./plain32'

recorder_has_stopped()
{
	grep -q '^State:.T' "/proc/$partner/status"
}

recorder_has_caught_up()
{
	[ "$(column BUFFERED)" = 0 ]
}

# The calls fill the buffer, so nothing tells of the sleep after them.
converse ltt record --sched -o lost --buffer 16k -- actor cpu 0 \
	span hidden pause times 200 call 0 end sleep 100000 pause end span clear sleep 100000 end 2>said
hear && kill -STOP $partner && eventually recorder_has_stopped
say fill && kill -CONT $partner && eventually recorder_has_caught_up
echo finish >&3
hang_up
check_match 'a stopped recorder loses events' ' [1-9][0-9,]* lost' "$(cat said)"

# The span begins on a CPU whose buffer keeps that, while the other's loses the sleep.
check_match 'a small buffer wraps' '^0 .* older overwritten' \
	"$(outcome ltt record --sched -o wrapped --buffer 16k --mode overwrite -- actor cpu 0 \
		span hidden cpu 1 sleep 100000 times 200 call 0 end end span clear sleep 100000 end)"

rm plain32
keep_traces
tap_done
