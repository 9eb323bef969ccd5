#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run-list.sh RESULTS ROW
#
# Runs the tests in RESULTS/list, on the host or in a guest. Each line there is
# a name, a time limit, and a path under $LTT_SRC (a script) or $LTT_BUILD.
# Leaves NAME.out, NAME.err and NAME.verdict, the numbers passed and failed.

results=$1
stem=$(mktemp -u)
count=0
group=
umask 022
trap '[ -z "$group" ] || kill -TERM "-$group"; exit 130' INT TERM

# Zombies hold nothing, and not every process 1 reaps them.
group_lives()
{
	cat /proc/[0-9]*/task/*/stat 2>/dev/null | grep -q ") [^Z] [0-9]* $group "
}

# What a test left running must not hold the module, or write events, during the next.
end_group()
{
	while kill -KILL "-$group" 2>/dev/null && group_lives; do
		sleep 0.1
	done
	group=
}

run()
{
	case $1 in
	*.sh) program=$LTT_SRC/$1 ;;
	cross/*) program=${LTT_BUILD%/cross/*}/$1 ;;
	*) program=$LTT_BUILD/$1 ;;
	esac
	# Not the last test's folder, which that test may have left impossible to remove
	count=$((count + 1))
	scratch=$stem.$count
	mkdir -m 1777 "$scratch" || exit
	(cd "$scratch" && TMPDIR=$scratch exec setsid timeout -k 10 "$2" "$program") \
		</dev/null >"$log.out" 2>"$log.err" &
	group=$!
	wait $group
	status=$?
	end_group
	rm -rf "$scratch"
}

while read -r name limit path; do
	log=$results/$name
	[ -d "${log%/*}" ] || mkdir "${log%/*}"
	IFS=. read -r start _ </proc/uptime
	run "$path" "$limit"
	IFS=. read -r end _ </proc/uptime
	if ! awk -v status="$status" -v name="$2/$name" -v seconds=$((end - start)) \
		-v verdict="$log.verdict" -v verbose="${V-}" -f "$LTT_SRC/selftests/verdict.awk" \
		"$log.out" || [ -n "${V-}" ]; then
		tail -n 60 "$log.err" | sed 's/^/      stderr: /'
	fi
done <"$results/list"
