#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # expressions
#
# A hang, a crash and a storm. incidents_after.sh reads the snapshots.

# shellcheck source=selftests/watch/lib.sh
. "$LTT_SRC/selftests/watch/lib.sh"

ltt start flight --sched -x 'linux:*_cpu,linux:wakeup' 2>/dev/null

start_watch hang 'id == 4242 && $duration > 200ms'
kill -USR2 $watcher
check 'SIGUSR2 does not end it' logs hang 'SIGUSR2 is ignored'
converse server serve 100 hang 4242
check 'a hang is saved while it lasts' logs hang 'in hang/1'
hang_up
check 'SIGTERM ends the watcher well' stop_watch
check_eq 'the end of the hang is no second incident' 1 "$(numbers hang)"

start_watch crash 'signal != 0'
check_match "only the scheduler's exits are read" '"exclude":\[("linux:[a-z_]*",?){5}' "$(own_trace)"
server serve 100 crash 8 2>/dev/null
stop_watch
check_eq 'a crash of nine threads is one snapshot' 1 "$(numbers crash)"

mkdir storm storm/7 && echo mine >storm/7/notes
start_watch storm 'status >= 500' --max 3 \
	--run 'printf "%s|%s\n" "$LTT_SNAPSHOT" "$LTT_TRIGGER_FIELD_text" >>ran; exit 3'
text='$(touch broken) `touch broken`"; touch broken; '\''; touch broken #'
ltt emit http:reply status=503 "text=$text"
server fail 2000
check 'a storm ends the watcher at --max' wait $watcher
check_eq 'its numbers follow those that were there' '7 8 9 10 mine' "$(numbers storm) $(cat storm/7/notes)"
check_eq "--run gets an event's text as it was" "storm/8|$text" "$(grep ^storm/8 ran)"
check 'and the shell has run none of it' test ! -e broken
check_eq 'each failure of --run is told' 3 "$(grep -c 'run failed with status 3 for storm/' storm.log)"

ltt stop flight 2>/dev/null
keep_traces
tap_done
