# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
#
# Process 1 once the root stands: loads the module, runs the command, and
# leaves its output and, last of all, its exit status in the channel.

# shellcheck source=/dev/null # written by boot.sh
. /run/ltt/settings
channel=/run/ltt/channel
export LTT_SRC=/run/ltt/src LTT_BUILD=/run/ltt/build${programs-} HOME=/tmp/home LANG=C.UTF-8
export PATH=$LTT_BUILD/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
# shellcheck source=selftests/qemu/systemd.sh
. $LTT_SRC/selftests/qemu/systemd.sh

busybox()
{
	/run/ltt/busybox "$@"
}

# With several CPUs, QEMU 7.2 can go on running an old copy of code that is patched while it is
# hot. The scheduler's is, whenever a trace with lanes or --sched starts or stops. But the kernel
# patches nothing for a tracepoint's third probe, and ftrace's filter by pid provides two on each
# of sched_switch and sched_waking, which record nothing. Loading the module patches fork, exec
# and exit, so those events are enabled in two instances that are switched off.
keep_scheduler_unpatched()
{
	local tracefs=/sys/kernel/tracing instance event

	[ -d /sys/devices/system/cpu/cpu1 ] && [ -d $tracefs ] || return 0
	busybox mount -t tracefs tracefs $tracefs && echo 0 >$tracefs/options/record-cmd &&
		mkdir $tracefs/instances/idle || return
	for instance in $tracefs $tracefs/instances/idle; do
		echo 0 >"$instance/tracing_on" || return
		for event in fork exec exit; do
			echo 1 >"$instance/events/sched/sched_process_$event/enable" || return
		done
	done
	echo 1 >$tracefs/set_event_pid && busybox umount $tracefs
}

prepare()
{
	local clock

	mkdir -p "$HOME"
	cd "${host_work:?}" || return
	busybox ip link set lo up 2>/dev/null
	[ "$(date +%Y)" -gt 1970 ] || busybox date -s "@${host_time:?}" >/dev/null

	read -r clock </sys/devices/system/clocksource/clocksource0/current_clocksource
	# The TSC has this name for the first seconds.
	clock=${clock%-early}
	if [ "${LTT_CLOCKSOURCE:-$clock}" != "$clock" ]; then
		{
			busybox dmesg | grep -E 'clocksource|PM-Timer'
			echo "ltt: the guest's clock source is $clock, not $LTT_CLOCKSOURCE"
		} >/dev/console
		return 1
	fi
	keep_scheduler_unpatched || return
	[ -z "${systemd-}" ] || prepare_systemd || return
	# shellcheck disable=SC2086 # a list
	[ -z "$LTT_MODULE" ] || busybox insmod "$LTT_MODULE" ${module_args-}
}

run_on_terminal()
{
	busybox stty -F /dev/hvc0 rows "${rows:?}" cols "${columns:?}"
	busybox setsid -c "${shell:?}" /run/ltt/command <>/dev/hvc0 >&0 2>&0
}

# Through pipes, as the command may open /dev/stdout, which would truncate a file.
run_on_pipes()
{
	local out err self status process

	mkfifo -m 666 /run/ltt/stdout /run/ltt/stderr
	cat /run/ltt/stdout >>$channel/stdout &
	out=$!
	cat /run/ltt/stderr >>$channel/stderr &
	err=$!
	busybox setsid "$shell" /run/ltt/command </dev/null >/run/ltt/stdout 2>/run/ltt/stderr
	status=$?

	# What the command left running would hold the pipes open.
	read -r self _ </proc/self/stat
	for process in /proc/[0-9]*; do
		case ${process#/proc/} in
		1 | "$self" | "$out" | "$err") ;;
		*) kill -KILL "${process#/proc/}" 2>/dev/null ;;
		esac
	done
	wait $out $err
	return $status
}

run_and_end()
{
	: >$channel/begun
	if [ -n "${rows-}" ]; then run_on_terminal; else run_on_pipes; fi
	status=$?
	sync
	echo $status >$channel/status
	busybox reboot -f
}

prepare >>$channel/stderr 2>&1 || busybox reboot -f
[ -n "${systemd-}" ] || run_and_end
{ await_systemd && run_and_end; } &
become_systemd
