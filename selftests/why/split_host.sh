#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# `ltt stats` names the cause of each slow request in a real daemon, and its split of a span
# agrees with the kernel's own accounts. An ordinary user records both, in a guest that counts
# instructions, so that a busy host changes no time.

# shellcheck source=selftests/why/lib.sh
. "$LTT_SRC/selftests/why/lib.sh"

here=$LTT_SRC/selftests/why
kernel=$("$here/../qemu/fetch.sh" kernel linux-headers-amd64)
for driver in configfs null_blk; do
	xz -dcf "$(PATH=$PATH:/usr/sbin modinfo -b "$kernel" -k "$(cat "$kernel/release")" -n $driver)" \
		>$driver.ko
done
cp "$LTT_BUILD/selftests/why/actor" "$LTT_BUILD/selftests/why/client" \
	"$LTT_BUILD/selftests/cli/static/ltt" "$here/split-guest.sh" .
check 'memcached builds with spans and faults' "$here/build-memcached.sh" memcached
check 'the guest records' env KERNEL=debian-6.1 ICOUNT=1 "$here/../qemu/boot.sh" ./split-guest.sh

ltt stats --json -n 6 daemon >stats.json
ltt stats -n 6 daemon | sed -n '/^Slowest:/,$p' >text
tap_note "$(cat text)"

# check_cause NAME COMMAND PART TEXT: the largest part of that request, in JSON and in the text
check_cause()
{
	check_eq "$1" "$3" "$(instance mc:request command "$2" '
		[[.running_ns, "running"], [.unknown_ns, "unknown"],
		 (.behind[] | [.total_ns, "behind", .task.comm]),
		 (.blocked_in[] | [.total_ns, .call, .woken_by.kind,
			(.woken_by.span // empty | .name, .fields.command)])] | max[1:]' <stats.json)"
	check_match '... and the text says so first' "^ +[0-9.]+ ms +[0-9]+% +$4\$" \
		"$(grep -A 1 " [0-9]*/[0-9]*  command=\"$2\"\$" text | tail -n 1)"
}

check_cause 'a spin' 'get spin' '["running"]' running
check_cause 'an fsync' 'get fsync' '["fsync","interrupt"]' \
	'blocked in fsync\([0-9]+\), woken by an interrupt'
check_cause 'a held mutex, with the request that held it' 'touch held 0' \
	'["futex","thread","mc:request","get held"]' \
	'blocked in futex\(.*\), woken by mc-worker [0-9/]+ in mc:request command="get held"'
check_cause 'a CPU hog' 'get crowded' '["behind","hog"]' 'waiting for a CPU, behind hog [0-9]+'
check_cause 'a major page fault' 'get cold' '["page fault","interrupt"]' \
	'blocked in a page fault, woken by an interrupt'

check_eq 'the parts of each of its 207 requests add up, with nothing unknown' '[207,[true]]' \
	"$(ltt stats --json -n 1000 daemon | jq -c "select(.name == \"mc:request\") | .slowest |
		[length, (map($PARTS == .duration_ns and .unknown_ns == 0) | unique)]")"

ltt stats --json -n 4 clocks >stats.json

# check_agrees NAME SPAN OURS THEIRS WHOLE: the first two differ by 5% of WHOLE at most. They
# are expressions over the span's instance, and over what the thread read from the kernel.
check_agrees()
{
	kernel=$(ltt print --json -e test:clocks clocks | jq -c ".fields | select(.name == \"$2\")")
	result=$(instance test:act name "$2" ". + $kernel | [$3, $4, $5] |
		[(.[0] - .[1] | fabs) <= 0.05 * .[2], .[0], .[1]]" <stats.json)
	tap_note "$2: $1: $result"
	check_match "$2: $1" '^\[true,' "$result"
}

for span in alone calls crowded crowded-calls; do
	check_eq "$span: the parts add up" true \
		"$(instance test:act name $span "$PARTS == .duration_ns" <stats.json)"
	check_agrees "running agrees with the thread's CPU clock" $span .running_ns .cpu_ns .cpu_ns
	check_agrees 'and with schedstat' $span .running_ns .ran_ns .ran_ns
	rest='(.duration_ns - .ran_ns - .waited_ns)'
	check_agrees 'blocked agrees with what schedstat leaves' $span .blocked_ns "$rest" "$rest"
done

for span in crowded crowded-calls; do
	check_agrees 'waiting agrees with schedstat' $span .runnable_ns .waited_ns .waited_ns
done
# With no hog, a thread waits only the microseconds that a wake-up takes. Schedstat counts
# those from a later point, or not at all, so the difference is held against the whole span.
for span in alone calls; do
	check_agrees 'waiting agrees with schedstat' $span .runnable_ns .waited_ns .duration_ns
done
tap_done
