#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# A wall clock that is stepped during a trace. A suspend is the same to ltt, but a guest loses
# the host's files in one.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

# notes DIR...: what a reader is told
notes()
{
	{ ltt print "$@" >/dev/null; } 2>&1
}

# age DIR: of its last event by the wall clock as it is now, in hours
age()
{
	ltt print --json "$1" 2>/dev/null | tail -n 1 |
		jq "($(date +%s) - .time_ns / 1e9) / 3600 + 0.5 | floor"
}

# step DIRECTION LOG: by two hours, and waits until that is noticed
step()
{
	meddler "$1" 7200 && eventually grep -q "jumped $1 by 2h00m00s" "$2"
}

record_echo steady --rotate-time 10ms
says_in steady one && sleep 1 && say two
hang_up
check_lacks 'a steady clock gives no note' clock cat steady.log
check_empty 'to a reader either' notes steady

record_echo plain
say one && step forward plain.log && say two && step back plain.log && say three
hang_up
check_match 'a reader is told of a step' \
	'jumped forward by 2h00m00s .* after that are shown 2h00m00s too early' "$(notes plain)"
check_match 'and of the step back' 'jumped back by 2h00m00s .* after that are right' "$(notes plain)"
for command in stats spans 'export --perfetto -o -' 'report -o page.html' 'diff plain'; do
	# shellcheck disable=SC2086 # a command and its options
	check_match "also by $command" 'jumped forward' "$(ltt $command plain 2>&1 >/dev/null)"
done
expected=$(notes plain)
rm plain/.ltt-index
check_eq 'and with no index' "$expected" "$({ "$LTT_BUILD/bin/ltt" print plain >/dev/null; } 2>&1)"
printf '1 2 3\nx\n1 2 3 99999999999999999999\n1 2 3 4000000' >plain/.ltt-clock
check_lacks 'a damaged note is left out' clock outcome "$LTT_BUILD/bin/ltt" print plain
ltt record -o plain -f -- writer count 1 2>/dev/null
check 'and --force removes it' test ! -e plain/.ltt-clock

record_echo rotated --rotate-time 1h
say one && step back rotated.log && say two
hang_up
check_eq 'a step begins a folder with the right time' 'two 0' \
	"$(lines rotated/000002) $(age rotated/000002)"
check_empty 'which needs no note' notes rotated/000002
check_eq 'read together, the folders keep their order' 'one two' "$(lines rotated)"
check_match 'with a note' 'jumped back .* after that are shown 2h00m00s too late' "$(notes rotated)"

record_echo flight --mode overwrite
say one && step forward flight.log && say two
hang_up
check_eq "a flight recorder's last moments have the right time" 0 "$(age flight)"
check_match 'and earlier ones a note' 'before that are shown 2h00m00s too late' "$(notes flight)"

record_echo flight-lttng --mode overwrite --lttng
say one && step back flight-lttng.log
hang_up
meddler forward 7200
check 'the trace that is begun again for that keeps its layout' grep -q _vtid flight-lttng/metadata

converse ltt tail -- writer echo 2>tail.log
hear
check 'tail tells of a step' step back tail.log
hang_up
meddler forward 7200

ltt start named --buffer 16k
taskset 1 writer count 1
ltt snapshot named -o unmoved 2>unmoved.log
check_lacks 'a snapshot has no note without a step' clock cat unmoved.log
meddler forward 7200
check_match 'but with one' 'jumped forward by 2h00m00s' "$(outcome ltt snapshot named -o stepped)"
check_match 'as has its reader' 'before that are shown 2h00m00s too late' "$(notes stepped)"
check_match 'an older module still gives a snapshot' '^0 ltt snapshot: 1 event' \
	"$(outcome with_old_module snapshot named -o older)"
taskset 1 writer count 5000
ltt snapshot named -o wrapped 2>/dev/null
check_empty 'once those events are overwritten, there is none' notes wrapped
ltt stop named
meddler back 7200

converse unshare --time --monotonic 86400 --fork ltt record -o namespace -- writer echo 2>namespace.log
hear
say one && step forward namespace.log && say two
hang_up
meddler back 7200
check_match 'a time namespace changes nothing' 'after that are shown 2h00m00s too early' \
	"$(notes namespace)"
tap_done
