#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: boot.sh [COMMAND]
#
# Runs a shell command, or else a shell, as root in a guest with ltt loaded, and
# exits as it did, or with 125 if the guest failed. The guest sees the host's
# files read-only, and can write to the current folder. From the environment:
#
#   KERNEL       a row of kernels/ (debian-6.1)
#   CPUS         how many (2)
#   ICOUNT=1     one CPU, on which a nanosecond is an instruction
#   KVM=1        use KVM for an x86-64 guest, instead of emulation
#   SYSTEMD=1    make the host's systemd process 1, with the module loaded before
#   CLOCKSOURCE  the clock source to ask for, and to insist on
#   APPEND       more kernel arguments
#   QEMU_ARGS    more arguments for QEMU
#   MODULE_ARGS  ltt.ko's parameters
#   GUEST_ENV    NAME=VALUE words for the command's environment
#   TIMEOUT      seconds until the guest is ended (3600; none on a terminal)
#   CONSOLE      a file to keep the kernel's messages in. Those of a boot that
#                the emulation upset are kept in CONSOLE.1, CONSOLE.2 and so on.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/lib.sh"

row=${KERNEL:-debian-6.1}
qemu_pid=

finish()
{
	[ -z "$qemu_pid" ] || kill "$qemu_pid" 2>/dev/null || true
	rm -rf "$scratch"
	exit "$status"
}

# setting NAME VALUE
setting()
{
	printf "%s='%s'\n" "$1" "${2//\'/\'\\\'\'}"
}

write_settings()
{
	local word size

	setting userland "$userland"
	setting shell "$shell"
	setting host_src "$LTT_SRC"
	setting host_build "$LTT_BUILD"
	setting programs "${cross:+/cross/$cross}"
	setting host_work "$(pwd -P)"
	setting host_time "$(date +%s)"
	setting systemd "${SYSTEMD-}"
	setting module_args "${MODULE_ARGS-}"
	setting 'export LTT_MODULE' "$([ ! -e "$kernel/ltt.ko" ] || echo /run/ltt/ltt.ko)"
	setting 'export LTT_BUILD32' "${cross32:+/run/ltt/build/cross/$cross32}"
	setting 'export TERM' "${TERM:-dumb}"
	for word in $(row_get "$row" env) ${clock:+LTT_CLOCKSOURCE=$clock} ${GUEST_ENV-}; do
		setting "export ${word%%=*}" "${word#*=}"
	done
	if $on_terminal; then
		size=$(stty size)
		setting rows "${size% *}"
		setting columns "${size#* }"
	fi
}

make_initramfs()
{
	local root=$scratch/root busybox

	busybox=$("$HARNESS/fetch.sh" busybox "${userland/host/amd64}")
	install -D "$busybox/bin/busybox" "$root/bin/busybox"
	install "$HARNESS/init" "$root/init"
	mkdir "$root/job"
	cp -r "$kernel/drivers" "$root/"
	[ ! -e "$kernel/ltt.ko" ] || cp "$kernel/ltt.ko" "$root/job/"
	write_settings >"$root/job/settings"
	printf '%s\n' "${1:-exec $shell -i}" >"$root/job/command"
	chmod -R a+rX "$root"
	(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$scratch/initramfs"
}

# share TAG FOLDER [OPTION]
share()
{
	qemu+=(-fsdev "local,id=$1,path=${2//,/,,},security_model=none,multidevs=remap${3-}"
		-device "virtio-9p-$bus,fsdev=$1,mount_tag=$1")
}

# /dev/kvm can exist, and hang the guest, where the CPU has no support for it.
can_use_kvm()
{
	[[ $userland = host && -w /dev/kvm ]] && grep -qwE 'vmx|svm' /proc/cpuinfo
}

make_qemu_command()
{
	local accel=tcg append more

	bus=$(row_get "$row" bus)
	read -ra qemu <<<"$(row_get "$row" qemu)"
	if [ -n "${ICOUNT-}" ]; then
		qemu+=(-accel tcg -icount 'shift=0,sleep=off' -smp 1)
	else
		[ "${KVM-}" != 1 ] || accel=kvm
		[ $accel = tcg ] || can_use_kvm || die "KVM cannot run the $row guest on this machine"
		qemu+=(-accel "$accel" -smp "${CPUS:-$(row_get "$row" cpus 2)}")
	fi
	append="console=$(row_get "$row" console) loglevel=5 panic=-1 oops=panic panic_on_warn=1"
	append+=" sysctl.kernel.panic_on_rcu_stall=1"
	append+=" $(row_get "$row" append) ${clock:+clocksource=$clock} ${APPEND-}"
	qemu+=(-nodefaults -nic none -display none -no-reboot -serial "file:$console"
		-kernel "$kernel/image" -initrd "$scratch/initramfs" -append "$append")
	read -ra more <<<"${QEMU_ARGS-}"
	qemu+=("${more[@]}")
	[ ! -e "$kernel/dtb" ] || qemu+=(-dtb "$kernel/dtb")
	share host / ,readonly=on
	share work "$(pwd -P)"
	share channel "$channel"
}

run_on_terminal()
{
	timeout --foreground "${TIMEOUT:-0}" "${qemu[@]}" -chardev stdio,id=terminal,signal=off \
		-device "virtio-serial-$bus" -device virtconsole,chardev=terminal 2>"$scratch/qemu.log" ||
		qemu_status=$?
	cat "$channel/stderr" >&2
}

run_on_pipes()
{
	timeout --foreground "${TIMEOUT:-3600}" "${qemu[@]}" </dev/null 2>"$scratch/qemu.log" &
	qemu_pid=$!
	tail -c +1 -s 0.1 -f --pid=$qemu_pid "$channel/stdout" &
	tail -c +1 -s 0.1 -f --pid=$qemu_pid "$channel/stderr" >&2 &
	wait $qemu_pid || qemu_status=$?
	qemu_pid=
	wait
}

# Besides QEMU's bugs: an i386 kernel times the ACPI timer against the
# PIT, and rejects it if a busy host pauses the guest at the wrong moment.
boot_was_upset()
{
	[ ! -e "$channel/begun" ] || return
	emulation_failed "$console" 'PM-Timer running at invalid rate'
}

explain_failure()
{
	cat "$scratch/qemu.log" >&2
	[ ! -s "$console" ] || tail -n 80 "$console" >&2
	[ "$qemu_status" -ne 124 ] || die "the $row guest ran out of time; TIMEOUT= sets the limit"
	die "the $row guest stopped before the command had finished"
}

status=125
scratch=$(mktemp -d)
trap finish EXIT
channel=$scratch/channel
console=${CONSOLE:-$scratch/console}
on_terminal=false
[[ ! -t 0 || ! -t 1 ]] || on_terminal=true
[ -n "${1-}" ] || $on_terminal || die "a shell needs a terminal; name a command with CMD='...'"

userland=$(row_get "$row" userland host)
cross=$(row_get "$row" cross)
cross32=$(row_get "$row" cross32)
shell=$([ "$userland" = host ] && echo /bin/bash || echo /bin/sh)
clock=${CLOCKSOURCE:-$(row_get "$row" clocksource)}
[[ -z ${SYSTEMD-} || $userland = host ]] || die "the $row guest cannot run the host's systemd"
[ -z "${SYSTEMD-}" ] || "$LTT_SRC/tools/need-packages.sh" systemd dbus
kernel=$("$HARNESS/kernel.sh" "$row")
mkdir -p "$channel" "$LTT_BUILD"
touch "$channel/stdout" "$channel/stderr"
make_initramfs "${1-}"
make_qemu_command
for try in {1..20}; do
	qemu_status=0
	if $on_terminal; then run_on_terminal; else run_on_pipes; fi
	# SIGABRT or SIGSEGV
	[[ $qemu_status != 134 && $qemu_status != 139 ]] || printf '\nQEMU crashed\n' >>"$console"
	[ "$try" -lt 20 ] || break
	boot_was_upset || break
	cat "$scratch/qemu.log" >>"$console"
	mv "$console" "$console.$try"
	say "the emulation upset the guest's boot; booting again"
done

[ -s "$channel/status" ] || explain_failure
status=$(cat "$channel/status")
