#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Rotation and snapshots among other people's files, signals, quiet times and full disks.

# shellcheck source=selftests/rotate/lib.sh
. "$LTT_SRC/selftests/rotate/lib.sh"

"$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/rotation.rst" >transcript 2>&1
check_eq 'every command of the manual succeeds' 0 $?
check_match 'and rotates' 'keeps the last 3 of 5 folders, with 3 events' "$(cat transcript)"

# What is not the recorder's
mkdir outside && echo precious >outside/metadata
record_echo shared --rotate-time 1h --keep 2
says_in shared/000001 first
echo mine >shared/000001/notes
echo mine >shared/000001/cpu77
ln -s ../../outside/metadata shared/000001/cpu78
mkdir shared/000003
check 'SIGUSR2 begins a folder' rotate_to shared/000002 second
rotate_to shared/000004 third
rm shared/000002/metadata && echo mine >shared/000002/metadata
rotate_to shared/000005 fourth
mv shared/000004 moved && ln -s ../moved shared/000004
moved=$(contents moved)
rotate_to shared/000006 fifth
rotate_to shared/000007 sixth
hang_up
check_eq "a user's files do not trouble the recorder" 0 $?
check_eq 'they stay, with their folders' '000001 000002 000003 000004 000006 000007' \
	"$(listing shared)"
check_eq "even those that are named like a trace's" 'cpu77 cpu78 notes' "$(listing shared/000001)"
check_eq 'or have taken the place of one' 'mine precious' \
	"$(cat shared/000002/* outside/metadata | xargs)"
check_eq 'and no link is followed' "$moved" "$(contents moved)"
check_match 'the recorder says why a folder stays' 'shared/000001 stays' "$(cat shared.log)"

# --force
record_blocking old --buffer 16k --rotate-size 4k -- writer count 2000
check_harmless 'a mistyped command costs no old folder' '^127 .*still holds the old trace' old \
	ltt record -o old -f --rotate-size 4k -- no-such-command
for stranger in notes 000002/notes 000002/.notes; do
	echo mine >old/$stranger
	check_harmless "--force refuses a folder with $stranger" "^125 .*holds '$stranger'" old \
		ltt record -o old -f --rotate-size 4k -- true
	rm old/$stranger
done
ltt record -o old/20270101 -- true 2>/dev/null
check_harmless 'or with a trace that is named by its date' "^125 .*holds '20270101'" old \
	ltt record -o old -f --rotate-size 4k -- true
rm -r old/20270101
record_echo old -f --rotate-time 1h
check_match 'a second recorder is kept out' 'another ltt is writing' \
	"$(outcome ltt record -o old -f --rotate-size 4k -- true)"
says_in old/000001 first
rotate_to old/000002 second
check 'the old folders go at the first rotation' eventually test ! -e old/.replaced
hang_up
check_eq 'and only the new are left' '000001 000002' "$(listing old)"
ltt record -o old -f -- true 2>/dev/null
check_eq 'a plain trace replaces a rotated one' '.ltt-index metadata' "$(listing old)"
ltt record -o old -f --rotate-size 1M -- true 2>/dev/null
check_eq 'and the other way round' 000001 "$(listing old)"

# Quiet times
record_echo quiet --rotate-time 10ms --keep 2
says_in quiet early
sleep 1
says_in quiet late
sleep 0.2
hang_up
check_eq 'a quiet time makes no folders' '000001 000002' "$(listing quiet)"
check_eq 'and pushes no event out' 'early late' "$(lines quiet)"

# A reader that the recorder overtakes
record_blocking slow --buffer 16k --rotate-size 64k -- taskset 1 writer count 20000
{ ltt print slow 2>slow.err; echo $? >>slow.err; } | { read -r _ && rm -r slow/000006 && tail -n 1; } >last
check_match 'a folder that goes while it waits to be read is named' \
	'^ltt print: skipped slow/000006: it was removed.* 1$' "$(xargs <slow.err)"
check_match 'and the rest is read' 'seq=19999$' "$(cat last)"

# Full disks
mkdir disk && mount -t tmpfs -o size=400k none disk
record_blocking disk/kept --buffer 16k --rotate-size 32k --keep 4 -- writer count 100000
check_eq '--keep lets a recording outgrow the disk' '0 100000 0' "$? $(summary disk/kept.log)"
rm -r disk/kept*
for room in size=400k size=404k size=408k nr_inodes=20 nr_inodes=21 nr_inodes=22 nr_inodes=23; do
	umount disk && mount -t tmpfs -o $room none disk
	ltt record -o disk/full --mode block --buffer 16k --rotate-size 4k -- \
		taskset 1 writer count 30000 2>full.log
	check_match "a disk with $room fills" '^125 .*No space left.*opens' "$? $(xargs <full.log)"
	check_match 'and has only whole folders' '^([0-9]{6} ?)+$' "$(listing disk/full)"
	check_eq 'with the events that were reported' "0 $(($(summary full.log | cut -d' ' -f1) - 1))" \
		"$(runs disk/full)"
done
umount disk && mount -t tmpfs -o size=400k none disk
record_echo disk/flight --mode overwrite --keep 1
say first
kill -USR2 $partner
eventually grep -q 000001 disk/flight.log
cat /dev/zero >disk/filler 2>/dev/null
truncate -s -8k disk/filler
kill -USR2 $partner
check 'a snapshot that does not fit is told' \
	eventually grep -q 'no snapshot was taken.*No space left' disk/flight.log
rm disk/filler
check_eq 'and costs no older one' '.ltt-index 000001 metadata' "$(listing disk/flight)"
say second
hang_up
check_eq 'nor the recording' '0 first second' "$? $(lines disk/flight)"
umount disk

# Output that is removed
# removed NAME COMMAND OPTION...
removed()
{
	name=$1 removal=$2
	shift 2
	rm -rf out
	record_echo out "$@"
	say first
	[ "$*" = '--mode overwrite' ] || eventually grep -rq first out
	sh -c "$removal"
	eventually no_traces
	hang_up
	check_match "$name ends the recording at once" '^125 ltt record: out, or a file in it, was removed[^:]*$' \
		"$? $(xargs <out.log)"
}

removed 'a removed folder' 'rm -r out'
removed 'a removed stream' 'rm out/cpu*'
removed 'an emptied stream' 'truncate -s 0 out/cpu*'
removed 'removed metadata' 'rm out/metadata'
removed 'a folder that is made again' 'rm -r out; mkdir out'
removed "a flight recorder's folder" 'rm -r out' --mode overwrite
removed 'a rotated recording' 'rm -r out' --rotate-size 1M
removed 'its latest folder' 'rm -r out/000001' --rotate-size 1M
record_echo before --rotate-time 1h
says_in before first
mv before after
rotate_to after/000002 second
hang_up
check_eq 'a folder that is moved is followed' '0 000001 000002' "$? $(listing after)"

# Signals
for mode in discard block; do
	record_echo $mode --mode $mode
	kill -USR2 $partner
	kill -USR1 $partner
	eventually sh -c "grep -q 'SIGUSR1 is ignored' $mode.log && grep -q 'SIGUSR2 is ignored' $mode.log"
	say later
	hang_up
	check_eq "SIGUSR1 and SIGUSR2 leave a recorder in $mode mode running" '0 later' "$? $(lines $mode)"
done
record_echo alarm --mode overwrite
say last
kill -ALRM $partner
hang_up
check_eq "SIGALRM does not cost a flight recorder's trace" last "$(lines alarm)"

record_echo flight --mode overwrite --keep 2 --where 'line != "no"'
for number in 1 2 3; do
	say no && say yes$number
	kill -USR2 $partner
	eventually grep -q "flight/00000$number" flight.log
done
say yes4
hang_up
check_eq '--keep limits the snapshots' '000002 000003' "$(cd flight && echo 0*)"
check_eq 'which --where applies to' 'yes1 yes2' "$(lines flight/000002)"
check_eq 'the trace itself has all' 4 "$(babeltrace2 flight | wc -l)"
check_eq 'and a snapshot opens alone' 3 "$(babeltrace2 flight/000003 | wc -l)"
ltt record -o flight -f -- true 2>/dev/null
check_eq '--force replaces them too' '.ltt-index metadata' "$(listing flight)"

# tail, and a thread that ends before its process
converse meddler thread
hear
ltt tail -p "$heard" 2>tail.log 3>&- 4<&- &
tail=$!
eventually grep -q tracing tail.log
say end
kill -USR2 $tail
check 'tail outlives the thread of -p, and SIGUSR2' eventually grep -q 'SIGUSR2 is ignored' tail.log
hang_up
wait $tail
check_match 'and ends with its process' "^0 .*process $partner has ended" "$? $(tr '\n' ' ' <tail.log)"
tap_done
