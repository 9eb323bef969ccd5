#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt tail`.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

check_match 'a line for each event' \
	'^[0-9:.]{18} +cpu[01] +writer [0-9]+/[0-9]+ +test:count +seq=0$' "$(ltt tail -- writer count 1)"
check_match 'it exits as COMMAND did' '^3 ' "$(outcome ltt tail sh -c 'exit 3')"
check_eq 'selection' 'disk:failed' \
	"$(ltt tail -e 'disk:*' -l warning -- writer levels | awk '{ print $5 }')"
check_eq 'a list of patterns, with the name of a span' 'pool:job_begin pool:job_end net:slow' \
	"$(ltt tail -e pool:job,net:slow -- sh -c 'writer pool; writer levels' | awk '!seen[$5]++ { print $5 }' | xargs)"
check_match '--time and --color are as for print' "^$(printf '\033')\[0;2m +0\.000000000 " \
	"$(ltt tail --time relative --color always -- writer count 1)"
check_match '-d ends it, and COMMAND' '^0 .*nothing was recorded' \
	"$(outcome ltt tail -d 500MS -- sleep infinity)"
check_match 'a closed output is named' '^1 .*standard output: it is closed' \
	"$(outcome sh -c 'ltt tail writer count 1 >&-')"
check_match 'colour on a terminal' "$(printf '\033')\[0;1mtest:count" \
	"$(TERM=xterm script -qec 'ltt tail writer count 1' /dev/null)"
check_match 'a container shows' ' vpid=1 pid_ns=' "$(ltt tail -- unshare --pid --fork writer count 1)"

ltt tail --json -- writer hop 1000 >hop.json
ltt tail --json --buffer 8M -- writer threads 5000 4 >threads.json
ltt tail --json -- sh -c 'echo noise; raw-writer lie' >lies.json
# shellcheck disable=SC2016 # for the inner shell
ltt tail --json --buffer 16k -- \
	taskset 1 sh -c 'kill -STOP $PPID; writer count 5000; kill -CONT $PPID' >lost.json

mkfifo screen
check 'each event is shown while its program waits for that' \
	sh -c 'ltt tail -- writer ping 3 <>screen >&0'

converse ltt tail -a 2>all.log
eventually grep -q 'tracing every process' all.log
writer count 1
hear
check_match 'with no COMMAND it shows running programs' 'test:count +seq=0' "$heard"
kill -INT $partner
check 'until SIGINT' wait $partner
hang_up

# into_head COMMAND...: prints only the exit status, if nothing goes wrong
into_head()
{
	{ { ltt tail -- "$@"; echo "$?" >&2; } | head -n 1 >/dev/null; } 2>&1
}

check_eq '| head ends it, and COMMAND, quietly' 0 "$(into_head writer flood 0)"
check_eq 'also when no more events come' 0 "$(into_head sh -c 'writer count 1; exec sleep infinity')"
check_match 'a full disk is named' '^1 .*No space left' \
	"$(outcome sh -c 'ltt tail writer count 1 >/dev/full')"
check 'no trace is left in the kernel' eventually no_traces
keep_traces
tap_done
