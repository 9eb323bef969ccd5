#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Whose events: each scope, ordinary users, and containers.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

converse writer echo
hear && say 'too early'
record_in_background attached -p $partner
say attached
writer count 1
hang_up
wait $recorder
check_eq '-p ends when the process does' 0 $?
check_match 'a pid that is not there' '^125 .*no process 4000000' "$(outcome ltt record -p 4000000)"

cgroups=/sys/fs/cgroup
[ -e $cgroups/cgroup.procs ] || mount -t cgroup2 none $cgroups
mkdir -p $cgroups/cli/below
stat -c %i $cgroups/cli/below >cgroup.id

record_in_background all -a
all=$recorder
record_in_background user -u nobody --mode overwrite
user=$recorder
record_in_background cgroup --cgroup /cli --mode block -x 'net:*'
raw-writer bytes >/dev/null
as_user 65534 writer count 1
sh -c "echo 0 >$cgroups/cli/below/cgroup.procs && exec writer levels"
check_eq 'status shows three recorders at once' \
	"all discard uid:65534 overwrite cgroup:$(stat -c %i $cgroups/cli) block" \
	"$(ltt status | awk 'NR > 1 { print $4, $5 }' | xargs)"
kill -INT $all
kill -TERM $user
ltt stop "$(ltt status | awk '$5 == "block" { print $1 }')"
check 'SIGINT, SIGTERM and "ltt stop" each end one cleanly' \
	eval "wait $all && wait $user && wait $recorder"

ltt start service --cgroup /cli/below
for _ in 1 2 3; do
	rmdir $cgroups/cli/below $cgroups/cli
	mkdir -p $cgroups/cli/below
	sh -c "echo 0 >$cgroups/cli/below/cgroup.procs && exec writer count 2000"
done
check_eq 'a flight recorder has every event of a cgroup that is made again' 6000 "$(column BUFFERED)"
check_by_lane 'and most came by lane' "$(column BY_LANE)"
ltt stop service
check_match 'a module that cannot follow it is named' '^0 .*too old to follow a cgroup' \
	"$(outcome with_old_module start service --cgroup /cli/below)"
ltt stop service
rmdir $cgroups/cli/below $cgroups/cli

check_match 'a cgroup need not exist yet' '^0 .*does not exist yet' \
	"$(outcome ltt start service --cgroup $cgroups/cli//./below/)"
mkdir -p $cgroups/cli/below
sh -c "echo 0 >$cgroups/cli/below/cgroup.procs && exec writer count 5"
writer count 1
check_match 'and status shows its path' ' cgroup:0 .* 5 +0 +0 +0 +-  --cgroup "/cli/below"$' \
	"$(ltt status)"
check_match 'also in JSON' '"target":0,"cgroup":"/cli/below","mode"' "$(ltt status --json)"
ltt stop service
rmdir $cgroups/cli/below $cgroups/cli
check_match 'a module that cannot wait for it is named' '^1 .*too old to wait for cgroup' \
	"$(outcome with_old_module start service --cgroup /cli/below)"

contained='unshare --pid --fork writer echo'
converse ltt record -o containers -- sh -c "$contained | $contained"
hear && hear && say 'through both'
hang_up
unshare --pid --fork ltt record -o inside -- writer count 1

# shellcheck disable=SC2016 # for the inner shell
check_match 'an ordinary user records their command, with no debugfs' '^0 .* 3 events, 0 lost' \
	"$(outcome unshare --mount sh -c 'umount -a -t debugfs; ! grep debugfs /proc/mounts && "$@"' - \
		setpriv --reuid=1000 --regid=1000 --clear-groups \
		ltt record -o own --mode block -- writer count 3)"
check_eq 'and owns the trace' 1000 "$(stat -c %u own/metadata)"

check_match 'but not everything' '^125 .*needs root or CAP_PERFMON.*-u 1000' \
	"$(outcome as_user 1000 ltt record -a -d 1)"
check_match "nor another's process" "^125 .*may not trace process $$.*sudo" \
	"$(outcome as_user 1000 ltt record -p $$ -d 1)"
check_match 'nor another user' '^125 .*may not trace the processes of user root' \
	"$(outcome as_user 1000 ltt record -u root -d 1)"
check_match 'nor may they block what they did not start' '^125 .*block mode' \
	"$(outcome as_user 1000 ltt record -u 1000 --mode block -d 1)"
check_match 'a buffer over the quota' '^125 .*1 GiB on each CPU are over your quota.*--buffer' \
	"$(outcome as_user 1000 ltt record --buffer 1gib -- true)"
check_match 'a folder that they may not write' '^125 .*Permission denied.*-o' \
	"$(outcome as_user 1000 ltt record -o all/mine -- true)"

ltt start secret
check_match 'with no scope, they get their own processes' '^0 .*tracing your processes' \
	"$(outcome as_user 1000 ltt start mine)"
check_eq "they see no other user's traces" mine "$(as_user 1000 ltt status | awk 'NR > 1 { print $2 }')"
check_match 'and cannot stop them' '^1 .*no trace named' "$(outcome as_user 1000 ltt stop secret)"
as_user 1000 writer count 2
as_user 1001 writer levels
as_user 1000 ltt snapshot mine -o mine

traces=/sys/module/ltt/parameters/user_traces
quota=$(cat $traces)
echo 1 >$traces
check_match 'too many traces' '^1 .*too many traces.*user_traces' \
	"$(outcome as_user 1000 ltt start another)"
echo "$quota" >$traces
id=$(ltt status | awk '$2 == "mine" { print $1 }')
check_match "root does not stop a user's trace by name" "^1 .*uid 1000 has.*its ID, $id\." \
	"$(outcome ltt stop mine)"
check 'but by its ID' ltt stop "$id"
ltt stop secret

# In a mount namespace, so that the rest of the machine keeps its device.
without_device()
{
	outcome unshare --mount sh -c "mount -t tmpfs none /dev && $1"
}

check_match 'a container with no device' '^125 .*module is loaded, but /dev/ltt is missing' \
	"$(without_device 'ltt record true')"
check_match 'a device that is closed to them' '^1 .*may not open /dev/ltt.*0666' \
	"$(without_device 'touch /dev/ltt && setpriv --reuid=1000 ltt status')"

eventually rmmod ltt
check_match 'with no module, it says how to load it' '^125 .*not loaded.*modprobe ltt' \
	"$(outcome ltt record -- writer count 1)"
check_eq 'and the program runs normally' '0 ready hello ' "$(echo hello | outcome writer echo)"
insmod "$LTT_MODULE"
keep_traces
tap_done
