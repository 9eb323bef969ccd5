#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What incidents_test.sh saved.

# shellcheck source=selftests/watch/lib.sh
. "$LTT_SRC/selftests/watch/lib.sh"

enter_traces

for snapshot in hang/1 crash/1 storm/8; do
	check_lacks "babeltrace2 opens $snapshot" 'WARNING|ERROR' sh -c "babeltrace2 $snapshot 2>&1"
done

check_eq 'the hang is there, unfinished, after the 100 requests before it' '101 100' \
	"$(names hang/1 | grep -o request_begin | wc -l) $(names hang/1 | grep -o request_end | wc -l)"
check_match 'ltt says what set it off' \
	'^ltt stats: hang/1 was set off at 20[0-9: .-]+ by http:request in server [0-9/]+, still open after 200 ms: id=4242 \(--when id == 4242 && .duration > 200ms\)$' \
	"$(ltt stats hang 2>&1)"
check_match 'the crash is there, after what led to it' 'http:request_begin app:last_words linux:exit' \
	"$(names crash/1)"
check_match 'and is named' 'crash/1 was set off at .* by linux:exit in server [0-9/]+: code=0 signal=11 ' \
	"$(ltt print crash/1 2>&1 >/dev/null)"
check_lacks 'on stderr only' 'set off' ltt print --json crash/1 2>/dev/null

printf '5 \033[2Jgone\n' >crash/1/.trigger
check_match "a stranger's file cannot steer the terminal" 'x1b\[2Jgone$' "$(ltt stats crash 2>&1)"
rm crash/1/.trigger && mkfifo crash/1/.trigger
check_lacks 'nor make ltt wait' 'set off' sh -c 'timeout 60 ltt stats crash 2>&1'
tap_done
