#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt record` and its COMMAND: what is recorded, when it ends, and how it exits.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

ltt record -o bytes -- raw-writer bytes >bytes.pid 2>bytes.log
check_match 'it ends with a summary' '^ltt record: 3 events, 0 lost, [0-9.]+ KiB in bytes$' \
	"$(cat bytes.log)"
check_eq 'the files are private' '600 700' "$(stat -c %a bytes bytes/* | sort -u | xargs)"
check_match 'a trace is not overwritten' '^125 .*already holds a trace' \
	"$(outcome ltt record -o bytes -- touch ran)"
check 'and COMMAND is not run then' test ! -e ran

check_match 'it exits as COMMAND did' '^3 .*nothing was recorded from sh.*LTT_USE_KERNEL' \
	"$(outcome ltt record sh -c 'exit 3')"
check_match 'also after a signal' '^137 .*killed by signal 9' \
	"$(outcome ltt record -o killed -- writer die 1 9)"
check_match 'a missing COMMAND gives 127' '^127 .*cannot run no-such' \
	"$(outcome ltt record -o none -- no-such)"
check_match 'one that cannot run gives 126' '^126 .*Permission denied' \
	"$(outcome ltt record -o none -- ./bytes.log)"
check 'neither leaves a folder' test ! -e none

force='ltt record --force -o bytes'
# shellcheck disable=SC2016,SC2086 # for the inner shell, and words
{
	check_harmless '--force with a mistyped COMMAND' '^127 ' bytes $force no-such
	check_harmless 'with one that fails before any event' '^2 .*still holds the old trace' bytes \
		$force sh -c 'exit 2'
	check_harmless 'with no room for the metadata' '^125 .*File too large' bytes \
		prlimit --fsize=100 $force writer count 1
	check_harmless 'with a signal that comes before COMMAND' '^143 ' bytes \
		env --block-signal=TERM sh -c 'kill $$ && exec "$@"' - $force touch ran
}
check 'which is then not run' test ! -e ran

cp -r bytes replaced
converse ltt record --force -o replaced -- writer echo
hear && say new
check_match 'a running recording is not replaced' '^125 .*another ltt is writing to replaced' \
	"$(outcome ltt record --force -o replaced true)"
hang_up
cp -r bytes emptied
ltt record --force -o emptied true
check_eq 'a COMMAND that succeeds with no event replaces the trace' '.ltt-index metadata' \
	"$(find emptied -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs)"
cp -r bytes crashed
ltt record --force -o crashed --mode overwrite writer die 1 9
check_empty 'no old trace stays hidden' find . -name .replaced

inherited='grep -E "^Sig(Blk|Ign)" /proc/self/status; ulimit -n; ls /proc/self/fd'
check_eq 'COMMAND inherits what it would without ltt' "$(sh -c "$inherited")" \
	"$(ltt record --force -- sh -c "$inherited")"

converse ltt record -o daemon -- writer daemon 5
hear && echo "$heard" >daemon.pid
hear && say 'from the daemon'
hang_up
check_eq "it waits for a daemon, and exits as the daemon's parent did" 5 $?

converse ltt record --force -- writer daemon 0
hear && hear && say first
kill -INT $partner
wait $partner
check_eq 'SIGINT ends that wait' 0 $?
say second
check_eq 'and the daemon goes on' second "$heard"
hang_up

for signal in INT TERM; do
	converse ltt record -o $signal -- writer polite
	hear
	kill -$signal $partner
	hang_up
	check_eq "SIG$signal is passed on to COMMAND" 7 $?
done

converse ltt record --force -- sh -c 'trap "" INT TERM; exec writer echo' 2>stubborn.log
hear
kill -INT $partner
kill -TERM $partner
wait $partner
check_match 'a second signal does not wait for COMMAND' '^1(30|43) .*goes on as process' \
	"$? $(tr '\n' ' ' <stubborn.log)"
hang_up

check_match '-d ends COMMAND' '^0 .* 0 lost' "$(outcome ltt record --force -d 0.2 -- sleep infinity)"
script -qec "ltt record --force -- sh -c 'until grep -q lost screen; do sleep 0.1; done'" \
	/dev/null >screen
check_match 'a terminal shows progress' "ltt record: 0 events, 0 lost, [^ ]* KiB.$(printf '\033')" \
	"$(cat screen)"

ltt record -o crash --mode overwrite --buffer 16k -- \
	sh -c 'sleep infinity & exec writer die 20000 11' 2>crash.log
check_eq 'overwrite mode ends with COMMAND, though it leaves a child' 139 $?

ltt record -o lies -- sh -c 'writer count 1; raw-writer lie; writer count 2' 2>lies.log
check_match 'lies are pointed out' '6 events did not fit a schema' "$(cat lies.log)"

ltt record -o e -e 'disk:*' -e '*:slow' -- writer levels
ltt record -o x -x 'net:s[e]nt' -- writer levels
ltt record -o l -l warning -- writer levels
ltt record -o exl -e 'net:*' -e 'disk:*' -x '*:failed' -l info -- writer levels
ltt record -f -o list -e 'disk:failed, net:sent' -- writer levels
ltt record -o span --mode BLOCK -e pool:job -- writer pool 2>span.log
check_lacks "a span's name matches" 'matched no' cat span.log
check_eq 'a process whose threads alone write has its own name' 'writer io-1' "$({
	ltt stats --json span | sed -n 's/^{"type":"process".*"comm":"\([^"]*\)".*/\1/p'
	ltt print span | awk 'NR == 1 { print $3 }'
} | xargs)"
# shellcheck disable=SC2046 # a list
check_match 'the most patterns that a trace takes leave no room for spans' \
	"^0 .*'net:sent' cannot stand for a span.* 1 event, " \
	"$(outcome ltt record -f $(seq -f '-xa:%g*' 63) -e net:sent -- writer levels)"
ltt record -o id -e raw:0 -- raw-writer bytes >/dev/null
unmatched=$(outcome ltt record --force -e disk -e 'net:*' -x 'cpu:*' -x a:b,c:d -- writer levels)
check_match 'patterns that match nothing are named' \
	"-e 'disk' matched no.*try 'disk:\*'.*-x 'cpu:\*' matched no.*-x 'a:b' .*-x 'c:d' " "$unmatched"
check_lacks 'and only those' "'net" echo "$unmatched"
check_match 'so is a level that leaves nothing' 'nothing was recorded. Try without' \
	"$(outcome ltt record -o empty -l emerg -- writer levels)"

ltt record -o clock -- writer clock >clock.txt
check 'no trace is left in the kernel' eventually no_traces
keep_traces
tap_done
