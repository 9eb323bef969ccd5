#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The flight recorder: start, snapshot, stop and status.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

debugfs=/sys/kernel/debug/ltt/traces/flight

both_have_wrapped()
{
	[ "$(grep -c '^cpu=[01] .* overwritten=[1-9]' "$debugfs/stats")" -eq 2 ]
}

check_match 'status with no trace' '^0 .*no trace is running' "$(outcome ltt status)"
check 'start' ltt start flight --buffer 64K -l debug
check_match 'status' '^ *[0-9]+ +flight +0 +all +overwrite +debug +64 +0 +0 +0 +0$' "$(ltt status)"
check_match 'status --json' \
	'^\{"id":[0-9]+,"name":"flight","uid":0,"scope":"all","target":null,"mode":"overwrite","level":"debug","buffer_bytes":65536,"buffered":0,"read":0,"overwritten":0,"lost":0[,}]' \
	"$(ltt status --json)"
check_match 'a name is taken once' "^1 .*already have.*ltt stop flight" "$(outcome ltt start flight)"
check_match 'an empty snapshot says so' '^0 .*holds no events' "$(outcome ltt snapshot flight)"
check_match 'a snapshot overwrites none' '^1 .*--force' "$(outcome ltt snapshot flight)"

writer count 5
ltt snapshot flight -o first
ltt snapshot flight -o second
check_eq 'snapshots consume nothing' 5 "$(column BUFFERED)"
taskset 1 ltt emit org:app:started
ltt snapshot flight -f -o third
check_match 'snapshots that overlap give each event once' '^6 events in ' "$(ltt stats first second third)"
check_match "emit ends a facility at the last colon" '"facility":"org:app","event":"started"' \
	"$(ltt print --json third)"

taskset 1 writer count 50000
check_eq 'every event is counted once' 50006 $(($(column BUFFERED) + $(column OVERWRITTEN)))
check_by_lane 'and most came by lane' "$(column BY_LANE)"
check_by_lane 'as a snapshot says too' "$(ltt snapshot flight -o wrapped 2>&1)"
check_harmless '--force with no room for the snapshot' '^1 .*File too large.*still holds' first \
	prlimit --fsize=8192 ltt snapshot flight --force -o first
check_harmless '--force with a mistyped name' '^1 .*no trace named' first \
	ltt snapshot fligth --force -o first
check 'stop' ltt stop flight
check 'and it is gone' no_traces
check_match 'so a snapshot fails' "^1 .*no trace named 'flight'" \
	"$(outcome ltt snapshot flight -o none)"
check 'with no folder left' test ! -e none

# In the order of GNU's cp -r, with a facility that comes and goes in between
ltt start flight
mkdir raw && cp $debugfs/facilities raw
writer count 2
cp $debugfs/cpu* raw
check_match 'a copy that lacks a facility is explained' \
	'^1 .*lacks the definition of 2 events.*copy that one file again' \
	"$(outcome ltt convert raw -o lacking)"
cp -f $debugfs/facilities raw
check 'and that is the cure' ltt convert raw -o cured
ltt stop flight

ltt start flight --buffer 16k --mode discard
taskset 1 writer count 5000
ltt snapshot flight -o oldest
taskset 1 writer count 1000
ltt snapshot flight -o older
check_eq 'and each loss once' 6000 "$(ltt stats --json oldest older |
	awk -F '[:,]' '/"total"/ { print $4 + $(NF - 2) }')"
check_prints 'the folder in debugfs can be read as it is' "$(ltt stats --json older)" \
	ltt stats --json $debugfs
ltt stop flight

ltt start flight --buffer 64k
nice -n 19 writer flood 0 &
writers=$!
nice -n 19 writer flood 1 &
writers="$writers $!"
check 'two writers wrap their buffers' eventually both_have_wrapped
mkdir busy
taken=0
for number in $(seq 100); do
	ltt snapshot flight -o "busy/$number" 2>>busy.log && taken=$((taken + 1))
done
# shellcheck disable=SC2086 # a list
kill $writers
wait
check_eq '100 snapshots meanwhile' 100 $taken
check_by_lane 'of writers that used lanes' "$(column BY_LANE)"
ltt stop flight
keep_traces
tap_done
