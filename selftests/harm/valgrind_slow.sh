#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Valgrind has nothing to say of an instrumented program, and its events are recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

subject=$LTT_BUILD/selftests/harm/subject
memcheck='valgrind --error-exitcode=99 --leak-check=full --log-file=log'

# All that it has printed, apart from its banner and the summary of a clean run
complaints()
{
	sed 's/^==[0-9]*== *//' log | grep -vE -e '^(Copyright|Using Valgrind|Command:|Parent PID:|$)' \
		-e '^(Memcheck|Nulgrind), |^HEAP SUMMARY|^in use at exit: 0 bytes|^total heap usage' \
		-e '^All heap blocks were freed|^For lists of|^ERROR SUMMARY: 0 errors' | head -n 20
}

# check_recorded VALGRIND...
check_recorded()
{
	check_match 'its events are recorded' '^0 ltt record: 209 events, 0 lost' \
		"$(outcome ltt record -f -- "$@" "$subject" all)"
	check_empty '... with no complaint' complaints
	check_prints '... and are those of a plain run' "$expected" events ltt-trace
}

ltt record -o plain -- "$subject" all
expected=$(events plain)

# shellcheck disable=SC2086 # a command
{
	check 'an untraced program runs under memcheck' $memcheck "$subject" all
	check_empty '... with no complaint' complaints
	check_recorded $memcheck
	check_recorded valgrind --tool=none --log-file=log
	check_match "a bug of the program's in a tracepoint is still found" '^99 ' \
		"$(outcome ltt record -f -- $memcheck "$subject" overrun 8)"
	check_match '... and is the only one' 'ERROR SUMMARY: 1 errors from 1 contexts' "$(cat log)"
}
tap_done
