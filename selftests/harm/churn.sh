# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Measures memory while the recorders still run. Nothing here may list the facilities or take a
# snapshot, since that makes the kernel tidy up.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

PATH=$LTT_BUILD/selftests/harm:$PATH
# Caches come and go by this much. A recorder also keeps up to 1 MiB of old definitions.
KERNEL_NOISE_KB=1024
RECORDER_NOISE_KB=1024

# All memory that is not free, a program's, a file's or a cache that can be reclaimed. Unlike
# the size of the slabs, that includes single pages.
kernel_kb()
{
	echo 1 >/proc/sys/vm/stat_refresh
	awk '/^MemTotal:/ { kb += $2 }
		/^(MemFree|Active|Inactive|Unevictable|SReclaimable):/ { kb -= $2 }
		$1 == "count:" { kb -= 4 * $2 }
		END { print kb }' /proc/meminfo /proc/zoneinfo
}

# heap_kb PID
heap_kb()
{
	awk '/^RssAnon:/ { print $2 }' "/proc/$1/status"
}

# Some of it is freed only after a grace period.
kernel_is_flat()
{
	for _ in $(seq 50); do
		kernel_after=$(kernel_kb)
		[ $((kernel_after - kernel_before)) -ge $KERNEL_NOISE_KB ] || return 0
		sleep 0.1
	done
	return 1
}

# start_recorders RECORDER...: the flight recorders have the smallest buffers, and so wrap early.
start_recorders()
{
	flights='' readers=''
	for name; do
		case $name in
		flight) ltt start flight --buffer 16k && flights="$flights flight" ;;
		sched) ltt start sched --buffer 16k --sched && flights="$flights sched" ;;
		record) ltt record -f -o trace 2>record.log & ;;
		tail) ltt tail >/dev/null 2>tail.log & ;;
		esac
		case $name in record | tail) readers="$readers $name:$!" ;; esac
	done
	eventually has_traces $#
}

has_traces()
{
	[ "$(ltt status --json | wc -l)" -eq "$1" ]
}

stop_recorders()
{
	for name in $flights; do
		ltt stop "$name"
	done
	for reader in $readers; do
		kill "${reader#*:}" && wait "${reader#*:}" || return
	done
}

# The least number of events that any of the traces has counted
least_counted()
{
	ltt status | awk 'NR > 1 { n = $8 + $9 + $10 + $11; if (NR == 2 || n < least) least = n }
		END { print least + 0 }'
}

# check_flat KIND WARM_UP COUNT FIELDS RECORDER...: see churn.c. Memory is taken after WARM_UP
# processes, which fill the buffers and the recorders' tables, and again after COUNT more.
check_flat()
{
	kind=$1 warm_up=$2 count=$3 fields=$4
	shift 4
	title="$count processes, $kind facilities, under $*"
	start_recorders "$@"
	churn "$kind" "$warm_up" "$fields"
	for reader in $readers; do
		heap_kb "${reader#*:}" >"${reader%:*}.kb"
	done
	kernel_before=$(kernel_kb)

	check "$title: they run" churn "$kind" "$count" "$fields"
	check '... kernel memory is flat' kernel_is_flat
	tap_note "kernel: $kernel_before KiB, then $kernel_after KiB"
	for reader in $readers; do
		before=$(cat "${reader%:*}.kb") after=$(heap_kb "${reader#*:}")
		check "... so is that of ltt ${reader%:*}" \
			test "$after" -lt $((before + RECORDER_NOISE_KB))
		tap_note "ltt ${reader%:*}: $before KiB, then $after KiB"
	done
	check '... each trace has counted their events' test "$(least_counted)" -ge $((warm_up + count))
	check '... and ends well' stop_recorders
}
