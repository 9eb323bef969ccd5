# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# For the tests that build a project's providers from Debian's source: against LTTng in the
# folder "real", and against ltt in "ours". Each folder gets a program named "driver".

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

# use_tracer real|ours: by the manual's recipe for pkg-config
use_tracer()
{
	unset PKG_CONFIG_PATH
	[ "$1" = real ] || export PKG_CONFIG_PATH="$LTT_BUILD/lib/ltt-lttng/lib/pkgconfig"
}

# check_drivers GLOB DECLARED RECORDED: the providers, and two numbers of their events
check_drivers()
{
	[ "$tap_failed" -eq 0 ] || return
	check_match "the reference links LTTng" liblttng-ust "$(tracers real/driver)"
	check_eq "ours links libltt-user alone" libltt-user.so.1 "$(tracers ours/driver)"
	check_eq "ltt list sees the $2 events that the providers declare" "$2" \
		"$(ltt list ours/driver | grep -c '^[a-z]*:[A-Za-z]')"

	check "the driver runs under LTTng" \
		"$LTT_SRC/selftests/lttng-record.sh" -e "$1" real.trace real/driver
	check "and under ltt record" env KERNEL=debian-6.1 CPUS=1 \
		"$LTT_SRC/selftests/qemu/boot.sh" "ltt record -o ours.trace -- ours/driver"
	events real.trace >real.events
	events ours.trace >ours.events
	tap_note "$(cat ours.events)"
	check_eq "LTTng has $3 events" "$3" "$(wc -l <real.events)"
	check "ltt has the same" diff real.events ours.events
}
