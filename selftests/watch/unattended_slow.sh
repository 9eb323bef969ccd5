#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # expressions
#
# A watcher that is left alone, while all else changes.

# shellcheck source=selftests/watch/lib.sh
. "$LTT_SRC/selftests/watch/lib.sh"

# restart OPTION...: a new recorder
restart()
{
	ltt stop flight 2>/dev/null
	ltt start flight "$@" 2>/dev/null
}

has_rule()
{
	own_trace | grep -qF -e "$1"
}

is_stopped()
{
	grep -q '^State:.T' "/proc/$watcher/status"
}

freeze()
{
	kill -STOP "$watcher" && eventually is_stopped
}

restart --buffer 8M
start_watch slow '$duration > 2s' --after 2s
server serve 70000 slow 2500 serve 29999
stop_watch
check_eq 'one slow request among 100,000 is one snapshot' 1 "$(numbers slow)"
check_eq 'which holds it' '"id":70000' \
	"$(ltt spans --json --where '$duration > 2s' slow/1 2>/dev/null | grep -o '"id":[0-9]*')"
check_eq 'and all that came before' 70000 "$(ltt spans --json --where 'id < 70000' slow/1 2>/dev/null | wc -l)"
check_lacks 'with nothing lost or overwritten' 'lost to|overwritten' cat slow.log
check_match 'the recorder has not been consumed' '"buffered":200002,"read":0,' "$(ltt status --json)"

restart
start_watch named '$event == "http:reply" && status >= 500'
server chat 500 serve 500 fail 1
logs named 'in named/1'
check_match 'only the events that are named are read' '"buffered":0,"read":1,' "$(own_trace)"
stop_watch
start_watch named 'status >= 500' --after 1h
ltt emit http:reply status=501
ltt stop flight 2>/dev/null
check 'the end of the recorder ends the watcher' wait $watcher
check_match 'which says so' "'flight' was stopped" "$(cat named.log)"
check_eq 'and first saves what was waiting, after the snapshots of its last run' '1 2' "$(numbers named)"

restart
ltt snapshot flight --force -o named/2 2>/dev/null
check_lacks 'a trace that replaces a snapshot does not inherit its cause' 'set off' \
	sh -c 'ltt print named/2 2>&1'

start_watch narrow 'status >= 500'
server chat 3000 serve 3000
check 'a busy event without the field is left out' eventually has_rule '"app:noise"'
check 'and so is a span' eventually has_rule '"http:request_end"'
before=$(own_trace)
server chat 3000 serve 3000
check_eq 'and no longer read' "$before" "$(own_trace)"
freeze
ltt emit app:noise status=500
kill -CONT $watcher
check 'if its name comes back with the field, the very first is caught' logs narrow 'app:noise .*status=500'
ltt emit app:noise status=501
stop_watch
check_eq 'and so is the next, once each' '1 2' "$(numbers narrow)"

restart -e 'old:*'
start_watch set 'n == 1'
ltt emit new:event n=1
freeze
ltt set flight -e 'new:*' 2>/dev/null
ltt emit new:first n=1
kill -CONT $watcher
check "it follows 'ltt set' with no gap" logs set 'by new:first'
ltt emit old:event n=1
ltt emit new:second n=1
stop_watch
check_eq 'and fires only for what is recorded' 'new:first new:second' \
	"$(sed -n 's/.*set off by \([^ ]*\).*/\1/p' set.log | xargs)"

# shellcheck disable=SC2046 # a list
restart --sched -x 'linux:*_cpu' $(seq -f '-e f%g:*' 63 | tr -d ' ')
start_watch full 'n == 1 || signal != 0'
ltt emit other:event n=1
ltt emit f63:event n=1
stop_watch
check_eq 'a recorder may have all the rules that there is room for' 'f63:event' \
	"$(sed -n 's/.*set off by \([^ ]*\).*/\1/p' full.log | xargs)"

converse sh -c 'read -r line; ltt emit in:scope n=1'
restart -p $partner
start_watch scope 'n == 1'
ltt emit out:of_scope n=1
hang_up
stop_watch
check_eq "it has the recorder's scope" 'in:scope' "$(sed -n 's/.*set off by \([^ ]*\).*/\1/p' scope.log)"

restart
start_watch both 'status >= 500' --max 10
first=$watcher
mv both.log first.log
start_watch both 'status >= 500' --max 10
server fail 10
for n in 1 2 3 4 5; do
	ltt snapshot flight -o user/ --force 2>/dev/null && echo $n
done >taken
check 'a watcher shares its recorder and its folder' wait $first
check 'with another' wait $watcher
check_eq 'and with a user who takes snapshots too' "$(seq 20 | xargs), 1 2 3 4 5" "$(numbers both), $(xargs <taken)"

mkfifo gate
start_watch stuck 'n == 1' --max 2 --run 'echo >>"$LTT_SNAPSHOT.began"; cat gate'
exec 5<>gate
ltt emit a:first n=1
eventually test -e stuck/1.began
ltt emit a:second n=1
check 'a --run that hangs holds nothing up' eventually test -e stuck/2.began
stop_watch
check_eq 'and is named if it is left behind' 2 "$(grep -c 'run has not ended for stuck/' stuck.log)"
exec 5>&-

restart --buffer 64k
start_watch lost 'n < 0'
freeze
taskset 1 server chat 600000
kill -CONT $watcher
check 'events that are lost to the watcher are told' logs lost '[0-9] events were lost to the watcher'
stop_watch

start_watch late 'status == 500' --after 1h
taskset 1 server fail 1 chat 10000
stop_watch
check_match 'a snapshot that comes too late says so' 'already overwritten that event' "$(cat late.log)"

mkdir small && mount -t tmpfs -o size=16k none small
start_watch small 'status == 500' --max 2
server fail 2
wait $watcher
check_match 'a full disk is a failure, and is named' '^1 .*No space left' "$? $(tr '\n' ' ' <small.log)"
umount small

start_watch typo 'signal != 0 || Status == 1'
server fail 1
stop_watch
check_match 'signal needs --sched' "linux:exit, which 'flight' does not record.* with --sched" "$(cat typo.log)"
check_match 'a field that never came is named' "no event has a field 'Status', but some have 'status'" \
	"$(cat typo.log)"
check_match 'an unknown recorder' "^1 .*no trace named 'other'" "$(outcome ltt watch other --when 1)"
check_match 'a folder that is a trace' '^1 .*user holds a trace' "$(outcome ltt watch flight --when 1 -o user)"
check_match 'an old module' '^1 .*Reload the module' "$(outcome with_old_module watch flight --when 1)"

anonymous_kb()
{
	awk '/^RssAnon/ { print $2 }' "/proc/$watcher/status"
}

restart
start_watch flat '$duration > 1h || status == 500'
server churn 2000 serve 20000 fail 1
logs flat 'in flat/1'
before=$(anonymous_kb)
server churn 20000 fail 1
logs flat 'in flat/2'
tap_note "$before kB, and then $(anonymous_kb) kB"
check 'its memory is flat as threads come and go' test "$(anonymous_kb)" -lt $((before + 1024))
stop_watch
ltt stop flight 2>/dev/null

mkdir -m 777 /tmp/watch-user
as_user 1000 ltt start flight 2>/dev/null
(cd /tmp/watch-user && as_user 1000 sh -c \
	'ltt watch flight --when "n == 1" --max 1 2>log & until grep -qs . log; do sleep 0.1; done
	ltt emit a:b n=1; wait $!')
check_eq 'it needs no privilege' 1 "$(numbers /tmp/watch-user/ltt-trace)"
as_user 1000 ltt stop flight 2>/dev/null
check 'no trace is left in the kernel' eventually no_traces
tap_done
