#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# --sched on record, tail and start: scopes, modes, rules and advice.

# shellcheck source=selftests/why/lib.sh
. "$LTT_SRC/selftests/why/lib.sh"

# exits DIR: "COMM code=N signal=N" for each thread that ended, on one line
exits()
{
	ltt print -e linux:exit "$1" | awk '{ print $3, $6, $7 }' | xargs
}

# kinds <PRINTED: the events' names, each once
kinds()
{
	awk '{ print $5 }' | sort -u | xargs
}

check_match 'a command with no tracepoints is recorded, by an ordinary user, and exits as it did' \
	"^3 ltt record: only the scheduler's events .*-DLTT_USE_KERNEL\. ltt record: [0-9,]+ events, 0 lost" \
	"$(outcome as_user 1000 ltt record --sched -o own --mode block -- sh -c 'actor sleep 1000; exit 3')"
check_eq 'the trace has all six events' \
	'linux:exec linux:exit linux:fork linux:off_cpu linux:on_cpu linux:wakeup' \
	"$(ltt print own | kinds)"
check_eq "... up to the command's exit" 'actor code=0 signal=0 sh code=3 signal=0' "$(exits own)"
check_eq '... from its exec on, and none about the recorder' \
	"$(ltt print -e linux:exec own | awk '{ print $4 }' | sort -u)" \
	"$(ltt print own | awk '{ print $4 }' | sort -u)"

check_match 'a command that is not there' '^127 .*cannot run absent' \
	"$(outcome ltt record --sched -o absent -- absent)"
check_match 'a recorder that fails does not run its command' '^125 .*--force' \
	"$(outcome ltt record --sched -o own -- touch ran)"
check '... not even afterwards' test ! -e ran

ltt tail --sched -e test:count -l err -x linux:wakeup -- writer count 2 >shown 2>said
check_eq '-e and -l leave them in tail, and -x takes one out' \
	'linux:exec linux:exit linux:on_cpu' "$(grep -v linux:off_cpu shown | kinds)"
check_eq "... and it says that the program's own events are missing" \
	"ltt tail: only the scheduler's events were recorded. For spans too, a program needs tracepoints and -DLTT_USE_KERNEL, and they must pass -e, -x and -l." \
	"$(cat said)"
check_match 'with all of them excluded, nothing was recorded' '^0 .*nothing was recorded\. Try without' \
	"$(outcome ltt record --sched -o none -x 'linux:*' -- actor sleep 1000)"
check_match 'asking for them without --sched is explained' "^0 .*-e 'linux:\*' matched no event.*--sched" \
	"$(outcome ltt record -o forgot -e 'linux:*' -- actor sleep 1000)"
check_match 'an older module refuses by name' '^125 ltt record: the loaded module is too old for --sched' \
	"$(outcome with_old_module record --sched -o old -- touch ran)"

check_match 'a program may call its facility linux, and with events of its own gets no advice' \
	'^0 ltt record: [0-9,]+ events, 0 lost, [^:]*$' \
	"$(outcome ltt record --sched -o namesakes -- sh -c \
		'ltt emit linux:exit code=0 signal=11; ltt emit linux:boot; ltt emit linux:exit:now')"
check_match 'tail renames its event that has a name of the kernel, even without --sched' \
	' user-linux:off_cpu +n=1$' "$(ltt tail -- ltt emit linux:off_cpu n=1)"

converse actor pause pause
hear
asleep()
{
	grep -q '^State:.S' "/proc/$partner/status"
}
eventually asleep
check_match 'a process that never ran' '^0 .*nothing was recorded from process [0-9]+: no thread' \
	"$(outcome ltt record --sched -o asleep -p $partner -d 1ms)"

cgroup=/sys/fs/cgroup/why
mkdir $cgroup && echo $partner >$cgroup/cgroup.procs
ltt start pid --sched -p $partner --mode block 2>/dev/null
ltt start cgroup --sched --cgroup why --mode discard -x linux:fork 2>/dev/null
ltt start user --sched -u 0 2>/dev/null
ltt start all --sched -a 2>/dev/null
ltt start plain 2>/dev/null
check_eq 'status shows --sched among the rules' \
	'--sched|--cgroup "/why" --sched -x "linux:fork"|--sched|--sched|' \
	"$(ltt status | awk 'NR == 1 { at = index($0, "RULES"); next } { print substr($0, at) }' | paste -sd '|')"
check_eq '... and in JSON' 'true true true true false' \
	"$(ltt status --json | sed 's/.*"sched":\([a-z]*\),.*/\1/' | xargs)"
say one && echo two >&3
hang_up
for scope in pid cgroup user all; do
	ltt snapshot $scope -o $scope 2>/dev/null
	ltt stop $scope
	check_match "scope $scope" " actor $partner/$partner +linux:exit +code=0 signal=0\$" \
		"$(ltt print -e linux:exit $scope)"
done
ltt stop plain
rmdir $cgroup

as_user 1000 ltt start flight --sched 2>/dev/null
as_user 1000 plain crash 2>/dev/null
as_user 1001 plain crash 2>/dev/null
as_user 1000 ltt snapshot flight -o crash 2>/dev/null
as_user 1000 ltt stop flight
check_eq "a user's flight recorder shows the signal that ended their process, and no other's" \
	'plain code=0 signal=11' "$(exits crash | grep -oE '[a-z]+ code=[0-9]+ signal=[1-9][0-9]*')"

ltt start raw --sched -x linux:wakeup 2>/dev/null
ltt emit linux:exit code=0 signal=11
mkdir raw && cp /sys/kernel/debug/ltt/traces/raw/* raw
ltt stop raw

check 'no trace is left in the kernel' eventually no_traces
keep_traces
tap_done
