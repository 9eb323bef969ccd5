#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With no permission, no device or no module, a program runs as if it had no tracepoints.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

quiet='have=1 enabled=0 evaluations=0000 0'

# outcome COMMAND...: all that it prints, and its exit status
outcome()
{
	echo "$("$@" 2>&1) $?"
}

# without SETUP COMMAND...: after SETUP, in a mount namespace of its own
without()
{
	setup=$1
	shift
	unshare -m sh -c "$setup"' && exec "$@"' sh "$@"
}

# The kernel may drop the last reference some time after its process has ended.
# shellcheck disable=SC2317 # called by check
unload()
{
	for _ in $(seq 1200); do
		[ "$(cat /sys/module/ltt/refcnt)" != 0 ] || break
		sleep 0.1
	done
	rmmod ltt
}

# A trace of everything would enable any program that got through.
check 'a trace starts' ltt start everything -a
check_eq 'it enables a program that has the device' 'have=1 enabled=1 evaluations=1111 0' \
	"$(outcome "$bin/backends-KERNEL")"
check_eq 'no device' "$quiet" "$(outcome without 'mount -t tmpfs none /dev' "$bin/backends-KERNEL")"
check_eq 'another device in its place' "$quiet" \
	"$(outcome without 'mount --bind /dev/null /dev/ltt' "$bin/backends-KERNEL")"
check_eq 'no permission' "$quiet" \
	"$(outcome without 'mount -t tmpfs -o mode=0 none /dev' \
		setpriv --bounding-set=-all --inh-caps=-all "$bin/backends-KERNEL")"
ltt stop everything

check 'the module unloads' unload
check_eq 'no module' "$quiet" "$(outcome "$bin/backends-KERNEL")"
refuses 'the calls then say so' 1 'Function not implemented' "$bin/processes" linger
refuses 'ltt record says how to load it' 125 'modprobe ltt' ltt record -- "$bin/backends-KERNEL"
refuses 'so does ltt emit' 1 'modprobe ltt' ltt emit a:b
refuses 'and ltt list' 1 'modprobe ltt' ltt list
check 'the module loads again' insmod "$LTT_MODULE"
tap_done
