#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: measure.sh MACHINE PART...
#
# Takes the figures where the module is loaded; bench.sh runs this, and says what the
# parts are. Into the current folder go:
#
#   figures   lines of MACHINE/NAME VALUE
#   expected  lines of TRACE EVENTS: how many a folder that is left here must hold
set -euo pipefail
shopt -s inherit_errexit

readonly TRACEFS=/sys/kernel/tracing BUFFER=$((2 << 20))
readonly COSTS=$LTT_SRC/selftests/bench/costs.sh PROGRAMS=$LTT_BUILD/selftests/bench
readonly NOBODY='setpriv --reuid=65534 --regid=65534 --clear-groups'
readonly SWITCHES=20900 # wakeups-TRACER makes 21,000, less a few as its threads start and end
machine=$1 out=$PWD
sizes=${SIZES:-0 16 81 256 4096}
sizes=${sizes//,/ }

# figure NAME VALUE
figure()
{
	[ -n "$2" ] || fail "found no $1"
	echo "$machine/$1 $2" >>"$work/figures"
}

# costs NAME PROGRAM [OPTION...]: figures for each size. Prints how many events were written.
# $under is the recorder, as a function that takes a command.
costs()
{
	${under-} "$COSTS" "$work/figures" "$machine" "$1" "$sizes" "${@:2}"
}

fail()
{
	echo "measure.sh: $*" >&2
	exit 1
}

# keep NAME EVENTS: hand over the trace, for babeltrace2 to count
keep()
{
	cp -R "$work/trace" "$out/$machine-$1"
	rm -rf "$work/trace"
	echo "$machine-$1 $2" >>"$out/expected"
}

# Both recorders have 2 MiB for each CPU, their default. They make a writer wait rather than
# lose an event, which costs nothing until the buffer is full. ltt's events go by call, unless
# `way` is set to nothing or to another option.
under_ltt()
{
	# shellcheck disable=SC2086 # lists
	${as-} ltt record --mode block --wait 10 -e 'bench*' ${scope-} ${way---no-lanes} \
		-o "$work/trace" -- "$@" 2>"$work/log" || fail "$(cat "$work/log")"
}

under_lttng()
{
	"$LTT_SRC/selftests/lttng-record.sh" -e 'bench:*' -t "vpid vtid ${context-}" \
		-c "--blocking-timeout=inf --subbuf-size=$((BUFFER / 4)) --num-subbuf=4" \
		"$work/trace" "$@"
}

# record RECORDER NAME TRACER [OPTION...]. Sets `events`.
record()
{
	local warm=0

	# ltt's buffer is the kernel's, but LTTng's must be faulted in by each writer.
	[ "$1" = ltt ] || warm=$BUFFER
	events=$(under=under_$1 costs "$2" "$PROGRAMS/cost-$3" -w $warm "${@:4}")
	keep "$2" "$events"
}

count_ftrace()
{
	awk '/^(entries|overrun):/ { sum += $2 } END { print sum }' $TRACEFS/per_cpu/cpu*/stats
}

# record_ftrace TRACER PROGRAM: none of these takes a string, or 4096 bytes. Nothing reads the
# buffer, which wraps.
record_ftrace()
{
	local events found sizes=$sizes

	echo >$TRACEFS/trace
	sizes=${sizes/4096/}
	events=$(sizes=${sizes/81/} costs "$1" "$2")
	found=$(count_ftrace)
	echo 0 >$TRACEFS/events/enable
	[ "$found" -eq "$events" ] || fail "$1 recorded $found of $events events"
}

# Puts a uprobe on each USDT probe, from what its note says.
add_uprobes()
{
	readelf --notes "$1" | awk -v file="$1" '
		$1 == "Name:" { name = $2 }
		$1 == "Location:" { place = $2; sub(/,/, "", place) }
		$1 == "Arguments:" {
			line = "p:bench/" name " " file ":" place
			for (i = 2; i <= NF; i++) {
				register = substr($i, index($i, "%"))
				if (register !~ /[0-9]/)
					sub(/%r/, "%", register)
				line = line " " (name == "size256" ? "+0(" register "):u64[32]" : register)
			}
			print line
		}' >$TRACEFS/uprobe_events
	echo 1 >$TRACEFS/events/bench/enable
}

# count_in NAME KIND...: events of a named trace, by the kernel's counts
count_in()
{
	awk -F= -v kinds=" ${*:2} " 'index(kinds, " " $1 " ") { sum += $2 } END { print sum }' \
		"/sys/kernel/debug/ltt/traces/$1/stats"
}

# stop_flight NAME EVENTS: check what a flight recorder got, and stop it
stop_flight()
{
	local found

	found=$(count_in "$1" buffered overwritten read)
	[ "$found" -eq "$2" ] || fail "the trace $1 recorded $found of $2 events"
	ltt stop "$1" 2>/dev/null
}

start_flight()
{
	ltt start "$@" 2>"$work/log" || fail "$(cat "$work/log")"
}

measure_tracer()
{
	case $1 in
	loop | getppid | ioctl) sizes=0 costs "$1" "$PROGRAMS/cost-$1" >/dev/null ;;
	disabled) sizes=16 costs disabled "$PROGRAMS/cost-typed" >/dev/null ;;
	lane) way='' record ltt lane typed ;;
	typed) record ltt typed typed ;;
	untyped | device) sizes=${sizes/81/} record ltt "$1" "$1" ;;
	lttng | lttng_inline) record lttng "$1" "$1" ;;
	built | built_inline) way=--lttng record ltt "$1" "${1/built/lttng}" ;;
	marker | user_events*) record_ftrace "$1" "$PROGRAMS/cost-$1" ;;
	usdt)
		cp "$PROGRAMS/cost-usdt" "$work"
		add_uprobes "$work/cost-usdt"
		record_ftrace usdt "$work/cost-usdt"
		;;
	esac
}

part_events()
{
	local tracer tracers='loop getppid ioctl disabled typed untyped lttng lttng_inline'

	case $machine in
	device) tracers+=' lane built built_inline marker usdt' ;;
	no-tsc) tracers+=' marker usdt' ;;
	syscall) tracers+=' lane device marker usdt user_events user_events_write' ;;
	native) tracers+=' lane' ;;
	wall) tracers='getppid ioctl lane typed lttng_inline' sizes=16 ;;
	esac
	for tracer in $tracers; do
		[[ ,${TRACERS:-$tracer}, != *,$tracer,* ]] || measure_tracer "$tracer"
	done
}

# C's figures are taken if they are not there yet, so that the part can be judged alone.
part_rust()
{
	local sizes='16 81' tracer

	for tracer in loop disabled lane typed; do
		grep -qs "^$machine/$tracer/" "$out/figures" || measure_tracer $tracer
	done
	costs rust-disabled "$PROGRAMS/cost-rust" >/dev/null
	way='' record ltt rust-lane rust
	record ltt rust-call rust

	costs layer-disabled "$PROGRAMS/cost-rust_layer" >/dev/null
	BENCH_SHARED=1 costs layer-shared "$PROGRAMS/cost-rust_layer" >/dev/null
	way='' record ltt layer-lane rust_layer
	sizes=16
	local -x BENCH_SPANS=1
	costs layer-span-disabled "$PROGRAMS/cost-rust_layer" >/dev/null
	BENCH_SHARED=1 costs layer-span-shared "$PROGRAMS/cost-rust_layer" >/dev/null
	way='' record ltt layer-span-lane rust_layer
}

# circumstances PREFIX: of the figures' names
circumstances()
{
	scope=-a record ltt "${1}all" typed
	scope='-u root' record ltt "${1}user" typed
	scope='--cgroup /sys/fs/cgroup' record ltt "${1}cgroup" typed

	record ltt "${1}threaded" typed -s
	record ltt "${1}mixed" mixed

	chown -R 65534 "$work"
	ulimit -r 1
	as=$NOBODY record ltt "${1}unprivileged" typed

	start_flight second -a
	record ltt "${1}two-traces" typed
	stop_flight second "$events"
}

part_scopes()
{
	local sizes=16

	circumstances ''
	way='' circumstances lane-
}

# Of each four other traces, one has each kind of scope. None wants the writer's events.
part_scale()
{
	local sizes=16 crowd i other

	for crowd in 1 10; do
		for ((i = 0; i < crowd; i++)); do
			for other in -a '-p 1' '-u root' '--cgroup /sys/fs/cgroup'; do
				# shellcheck disable=SC2086 # an option and its value
				start_flight "other$crowd-$i${other%% *}" --buffer 16k -e 'crowd:*' $other
			done
		done
		BENCH_CROWD=$crowd record ltt "crowd$crowd" typed
		BENCH_CROWD=$crowd way='' record ltt "lane-crowd$crowd" typed
		for i in /sys/kernel/debug/ltt/traces/other*; do
			stop_flight "${i##*/}" 0
		done
	done
}

part_total()
{
	local sizes=16

	way='' record ltt total-lane typed -t -b 20
	record ltt total-typed typed -t -b 20
	record lttng total-lttng lttng -t -b 20
	record lttng total-lttng_inline lttng_inline -t -b 20
}

# wakeups NAME TRACER: figures for two threads, and for a writer alone. Adds to `events`.
wakeups()
{
	local kind result

	for kind in threads alone; do
		result=$("$PROGRAMS/wakeups-$2" $kind)
		figure "wakeup/$1/$kind" "${result% *}"
		[ "$2" = loop ] || events=$((events + ${result#* }))
	done
}

# wakeups-loop has nothing to do with ltt. A process that has lanes sleeps meanwhile.
part_switch()
{
	local events=0

	wakeups disabled typed
	wakeups untraced loop

	events=100
	start_flight flight -a
	stay hundred-ltt 1
	[ "$(lane_kib "${pids[0]}")" -gt 0 ] || fail "no lane is in use"
	wakeups untraced-lanes loop
	wakeups lane typed
	dismiss
	stop_flight flight "$events"

	events=0
	start_flight flight -a --no-lanes
	wakeups untraced-no-lanes loop
	wakeups call typed
	stop_flight flight "$events"
}

# switches NAME EVENTS COUNTER...: what a switch with its wake-up costs. Each must add EVENTS
# to what COUNTER prints.
switches()
{
	local before result

	before=$("${@:3}")
	result=$(${as-} "$PROGRAMS/wakeups-loop" threads)
	figure "sched/$1" "${result% *}"
	[ $((($("${@:3}") - before) / SWITCHES)) -eq "$2" ] || fail "$1 did not record $2 events a switch"
}

# under_sched NAME EVENTS OPTION...
under_sched()
{
	${as-} ltt start flight --sched "${@:3}" 2>"$work/log" || fail "$(cat "$work/log")"
	switches "$1" "$2" count_sched
	${as-} ltt stop flight 2>/dev/null
}

count_sched()
{
	${as-} ltt status --json | grep -oE '"(buffered|overwritten)": *[0-9]+' |
		awk -F: '{ sum += $2 } END { print sum }'
}

# Both tracers' buffers wrap. ftrace is cheapest if it does not keep the names of tasks.
part_sched()
{
	local event sleeper result

	switches none 0 echo 0
	under_sched all 3 -a
	ulimit -r 1
	as=$NOBODY under_sched user 3 -u nobody
	as=$NOBODY under_sched cgroup 3 --cgroup /sys/fs/cgroup
	# The program traces itself, as `ltt record` would trace it.
	# shellcheck disable=SC2016 # for the inner shell
	result=$($NOBODY sh -c 'ltt start flight --sched -p $$ 2>/dev/null && exec "$0" threads' \
		"$PROGRAMS/wakeups-loop")
	figure sched/own "${result% *}"
	[ $(($(as=$NOBODY count_sched) / SWITCHES)) -eq 3 ] || fail "own did not record 3 events a switch"
	$NOBODY ltt stop flight 2>/dev/null
	sleep infinity &
	sleeper=$!
	under_sched untraced 0 -p $sleeper
	kill $sleeper
	under_sched process 3 -p $$

	echo 0 >$TRACEFS/options/record-cmd
	for event in sched_switch sched_waking; do
		echo 1 >$TRACEFS/events/sched/$event/enable
	done
	switches ftrace 2 count_ftrace
	echo 0 >$TRACEFS/events/enable
}

# The tracers take turns, and each one's best batch counts.
part_model()
{
	local sizes='16 81' written tracer

	for _ in {1..5}; do
		sizes=0 costs counter "$PROGRAMS/cost-counter" >/dev/null
		sizes=0 costs ioctl "$PROGRAMS/cost-ioctl" >/dev/null
		: >"$work/count"
		written=$(MODEL_COUNT=$work/count costs lane "$PROGRAMS/cost-model")
		[ "$(awk '{ sum += $1 } END { print sum }' "$work/count")" -eq "$written" ] ||
			fail "the model did not store all $written events"
		for tracer in lttng lttng_inline; do
			record lttng $tracer $tracer
			(cd "$out" && "$LTT_SRC/selftests/bench/count.sh")
		done
	done
	# Of figures with one name, the last is kept.
	sort -k 2,2gr -o "$work/figures" "$work/figures"
}

# stay PROGRAM COUNT: start so many, and return once they all wait. Sets `pids`.
stay()
{
	local i

	pids=()
	mkfifo "$work/started"
	exec {started}<>"$work/started"
	for ((i = 0; i < $2; i++)); do
		LD_LIBRARY_PATH=$LTT_BUILD/lib "$PROGRAMS/$1" stay >&$started &
		pids+=($!)
		read -r -u $started
	done
	exec {started}>&-
	rm "$work/started"
}

# lane_kib PID: the memory that its lanes have
lane_kib()
{
	awk '/ltt-lanes/ { found = 1 } found && /^Rss:/ { print $2; exit }' "/proc/$1/smaps"
}

dismiss()
{
	kill "${pids[@]}"
	wait "${pids[@]}" || true
}

# launch PROGRAM: as if installed, in a root of its own. To look for a file in ours is to
# wait for the host, and the guest's clock runs on meanwhile.
launch()
{
	local root

	root=$(mktemp -d)
	mkdir -p "$root"/{dev,etc,lib,proc,run,sys,var}
	ln -s ../run "$root/var/run"
	cp "$PROGRAMS/launch" "$PROGRAMS/$1" "$LTT_BUILD/lib/libltt-user.so.1" "$root/lib"
	ldd "$PROGRAMS/$1" | grep -v libltt-user | grep -o '/[^ ]*' | xargs cp --parents -t "$root"
	# LTTng-UST cancels its threads at exit, for which libc loads this.
	cp "$(ldconfig -p | awk '/libgcc_s.*x86-64/ { path = $NF } END { print path }')" "$root/lib"
	ldconfig -r "$root"
	# shellcheck disable=SC2016 # for the inner shell
	unshare --mount sh -ec '
		for dir in dev proc run sys; do mount --rbind /$dir "$0/$dir"; done
		chroot "$0" /lib/launch "/lib/$1"' "$root" "$1"
}

# LTTng's daemon runs, and has no session.
part_startup()
{
	local tracer

	lttng-sessiond --no-kernel --daemonize
	for tracer in none ltt lttng; do
		figure startup/$tracer "$(launch hundred-$tracer)"
		stay hundred-$tracer 1
		figure threads/$tracer "$(awk '/^Threads:/ { print $2 - 1 }' "/proc/${pids[0]}/status")"
		case $tracer in
		ltt) ltt list -p "${pids[0]}" ;;
		lttng) lttng list --userspace ;;
		esac >"$work/list"
		[[ $tracer = none || $(grep -c 'bench:e[0-9][0-9]' "$work/list") -eq 100 ]] ||
			fail "$tracer did not register 100 events"
		dismiss
	done
	kill "$(cat /run/lttng/lttng-sessiond.pid)"
}

# Pages that are not free, also on a CPU's own list, and are not a program's or a file's
kernel_pages()
{
	sleep 2 # for what RCU has yet to free
	echo 1 >/proc/sys/vm/stat_refresh
	awk '/^ +(count:|nr_free_pages|nr_anon_pages|nr_file_pages) / { pages -= $2 }
	     /^ +managed / { pages += $2 }
	     END { print pages }' /proc/zoneinfo
}

part_memory()
{
	local -r count=200
	local tracer before batches result wanted kind glob

	# In a trace, so that each process has its routes. The first round fills the caches.
	start_flight flight -a
	for tracer in ltt none ltt; do
		before=$(kernel_pages)
		stay hundred-$tracer $count
		figure "process-bytes/$tracer" $((($(kernel_pages) - before) * $(getconf PAGESIZE) / count))
		dismiss
	done
	stop_flight flight $((2 * count * 100))

	# A hundred events at once make a process busy, and ten do not.
	for wanted in 'busy e* 100' 'quiet e0* 10'; do
		read -r kind glob events <<<"$wanted"
		start_flight flight -a -e "bench:$glob"
		stay hundred-ltt 1
		figure "lane-kib/$kind" "$(lane_kib "${pids[0]}")"
		dismiss
		stop_flight flight "$events"
	done

	start_flight flight -a
	result=$("$PROGRAMS/cost-typed" -b 1 16)
	figure event-bytes "$(wc -c </sys/kernel/debug/ltt/traces/flight/cpu0 |
		awk -v events="${result##* }" '{ print $1 / events }')"
	[ "$(count_in flight overwritten)" -eq 0 ] || fail "the buffer wrapped"
	stop_flight flight "${result##* }"

	for batches in 1 100; do
		# shellcheck disable=SC2016 # for the recorder's child
		result=$(way='' under_ltt sh -c '"$0" -t -b $1 16 && cat /proc/$PPID/status' \
			"$PROGRAMS/cost-typed" $batches)
		grep -qx 'Name:.ltt' <<<"$result" || fail "the command's parent is not the recorder"
		figure recorder-kib/$batches "$(awk '/^VmHWM:/ { print $2 }' <<<"$result")"
		keep "memory$batches" "$(awk 'NR == 1 { print $3 }' <<<"$result")"
	done
}

# Into a flight recorder, which leaves both CPUs to the writers
part_pair()
{
	local kind way ours control events

	for way in call lane; do
		for kind in processes threads; do
			# shellcheck disable=SC2046 # an option, or none
			start_flight flight -a $([ $way = lane ] || echo --no-lanes)
			read -r ours control events < <("$PROGRAMS/pair-typed" $kind)
			stop_flight flight "$events"
			figure $way/$kind "$ours"
			figure $way/$kind/control "$control"
		done
	done
}

# Under root's flight recorder, so that each process has routes to inherit
part_fork()
{
	local kind

	start_flight flight -a
	for kind in start start-four start-large start-many register-large register-new set; do
		figure $kind "$("$PROGRAMS/neighbour" $kind | grep -x '[0-9.]*')"
	done
	stop_flight flight 0
}

# The TSC is "tsc-early" for the first seconds, and changing over would add to a count.
prepare_guest()
{
	local clock

	# While the guest waits for a file of the host's, its clock can jump by many seconds.
	export LTTNG_APP_SOCKET_TIMEOUT=-1 LTTNG_UST_REGISTER_TIMEOUT=-1
	mountpoint -q $TRACEFS || mount -t tracefs tracefs $TRACEFS
	for _ in {1..60}; do
		read -r clock </sys/devices/system/clocksource/clocksource0/current_clocksource
		[ "$clock" != "${LTT_CLOCKSOURCE:?}" ] || return 0
		sleep 1
	done
	fail "the clock source is $clock, not $LTT_CLOCKSOURCE"
}

work=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$work"' EXIT
[[ $machine = native || $machine = model ]] || prepare_guest
for part in "${@:2}"; do
	: >"$work/figures"
	"part_$part"
	cat "$work/figures" >>"$out/figures"
done
