#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: bench.sh [PART...]
#
# Measures ltt beside its peers, and prints the figures and the targets. Fails if a
# tracer did not record its events, or if a target is missed. The parts, of which all but
# the last run by default:
#
#   device   instructions per event on Debian's 6.1, with a TSC
#   no-tsc   the same with the ACPI timer
#   syscall  the same on the small 6.12, which has the system calls
#   scopes   other scopes, threads, an unprivileged recorder, and two traces at once
#   scale    among many processes, facilities and traces
#   total    writer, recorder and file together
#   switch   what lanes add to a context switch, and four events for each wake-up
#   sched    what --sched adds to a context switch and its wake-up
#   rust     instructions per event for the Rust crate's macros, beside C's, and for its layer
#   startup  of a program with 100 events
#   memory   in the kernel, in its buffer, and in the recorder
#   size     of the code
#   wall     emulated time per event
#   pair     two writers on two CPUs
#   fork     how much one user's starting, stopping or registering slows another's fork
#   model    nanoseconds per event by lane on this machine, with a model of the module
#   read     the reading commands, on this machine
#   python   instructions for the Python package's marks and spans
#   native   nanoseconds per event on this machine, which has the module loaded
#
# TRACERS and SIZES narrow the first three and the last: TRACERS=typed,lttng SIZES=16.
# The results go into BENCH_OUT, which is build/bench by default.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/../qemu/lib.sh"

readonly HERE=$LTT_SRC/selftests/bench OUT=${BENCH_OUT:-$LTT_BUILD/bench}
readonly DEFAULT="device no-tsc syscall scopes scale total switch sched rust startup memory \
size wall pair fork model read python"
readonly ALL_TRACERS="loop getppid ioctl disabled lane typed untyped device lttng lttng_inline \
built built_inline marker usdt user_events user_events_write"
parts=" ${*:-$DEFAULT} "
parts=${parts//,/ }
tracers=${TRACERS-} sizes=${SIZES-}
export TRACERS=${tracers// /,} SIZES=${sizes// /,}

wanted()
{
	[[ $parts = *" $1 "* ]]
}

# check_names KIND NAMES KNOWN
check_names()
{
	local name

	for name in ${2//,/ }; do
		[[ " $3 " = *" $name "* ]] || die "there is no $1 '$name'. There are: $3"
	done
}

# guest MACHINE PART...: with boot.sh's settings in the environment
guest()
{
	local clock=tsc

	[ $# -gt 1 ] || return 0
	say "measuring on ${KERNEL:?}, for '$1': ${*:2}"
	[ "$1" != no-tsc ] || clock=acpi_pm
	CLOCKSOURCE=$clock GUEST_ENV="TRACERS=$TRACERS SIZES=$SIZES" \
		"$HARNESS/boot.sh" "\$LTT_SRC/selftests/bench/measure.sh $*" </dev/null
	"$HERE/count.sh"
}

# sizes_of NAME FILE: its code, and all that is read-only, which is size(1)'s "text"
sizes_of()
{
	size -A "$2" | awk -v name="$1" '$1 ~ /\.text|^\.(plt|init$|fini$)/ { sum += $2 }
					 END { print "host/text/" name, sum }'
	size "$2" | awk -v name="$1" 'NR == 2 { print "host/read-only/" name, $1 }'
}

measure_size()
{
	local kernel

	kernel=$("$HARNESS/kernel.sh" debian-6.1)
	sizes_of library "$LTT_BUILD/lib/libltt-user.so"
	sizes_of module "$kernel/ltt.ko"
}

check_names part "$parts" "$DEFAULT native"
check_names tracer "$TRACERS" "$ALL_TRACERS"
check_names size "$SIZES" '0 16 81 256 4096'
! wanted native || [ -e /dev/ltt ] ||
	die "there is no /dev/ltt. Load the module: make modules && sudo insmod build/kernel/ltt.ko"
rm -rf "$OUT"
mkdir -p "$OUT"
cd "$OUT"
touch figures

on_device=()
! wanted device || on_device+=(events)
for part in rust scopes total switch sched memory scale startup; do
	! wanted $part || on_device+=("$part")
done
ICOUNT=1 KERNEL=debian-6.1 guest device "${on_device[@]}"
! wanted no-tsc || ICOUNT=1 KERNEL=debian-6.1 guest no-tsc events
! wanted syscall || ICOUNT=1 KERNEL=small-6.12 guest syscall events
! wanted size || measure_size >>figures

if wanted wall || wanted pair || wanted fork || wanted model || wanted native; then
	echo "host/load $(cut -d ' ' -f 1 /proc/loadavg)" >>figures
fi
! wanted wall || CPUS=1 KERNEL=debian-6.1 guest wall events
! wanted pair || CPUS=2 KERNEL=debian-6.1 guest pair-device pair
! wanted pair || CPUS=2 KERNEL=small-6.12 guest pair-syscall pair
! wanted fork || CPUS=2 KERNEL=debian-6.1 guest fork-6.1 fork
! wanted fork || CPUS=2 KERNEL=small-6.12 guest fork-6.12 fork
! wanted model || "$HERE/measure.sh" model model
if wanted native; then
	PATH=$LTT_BUILD/bin:$PATH "$HERE/measure.sh" native events
	"$HERE/count.sh"
fi

status=0
python3 -B "$HERE/report.py" figures --json bench.json \
	--chart "$LTT_SRC/Documentation/overhead.svg" || status=$?
! wanted read || "$LTT_SRC/selftests/read/bench.sh" || status=$?
! wanted python || "$LTT_SRC/selftests/python/bench.sh" || status=$?
exit $status
