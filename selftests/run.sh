#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh test|test-all
#
# Runs the host's tests, and those of each row of the kernel matrix in a guest,
# PARALLEL (2) rows at a time.
# TESTS holds globs over names such as cli/record_test; KERNEL names rows, or `host`.

# shellcheck source=selftests/qemu/lib.sh
. "$(dirname "$0")/qemu/lib.sh"

readonly RESULTS=$LTT_BUILD/results
readonly LAST=qemu/teardown TRIES=3
passed=0 failed=0 failures=()

# names KIND...: the tests whose files end in _KIND
names()
{
	local kind

	for kind; do
		find "$LTT_SRC/selftests" -mindepth 2 -maxdepth 2 -regex ".*_$kind\.\(c\|sh\)" -printf '%P\n'
	done | sed 's/\.[a-z]*$//' | LC_ALL=C sort
}

# matches NAME GLOBS. Of the globs that match, the last decides: one that begins with ! refuses.
matches()
{
	local globs glob result=1

	read -ra globs <<<"$2"
	for glob in "${globs[@]}"; do
		# shellcheck disable=SC2254 # a glob
		case $1 in
		${glob#!} | ${glob#!}/*) [[ $glob = !* ]] && result=1 || result=0 ;;
		esac
	done
	return $result
}

# To name X_after is to ask for the guest's test that it checks.
is_wanted()
{
	matches "$1" "${TESTS:-*}" || [[ " ${TESTS-} " = *" ${1%_*}_after "* ]]
}

# entry NAME [SUFFIX FOLDER]: a line for run-list.sh
entry()
{
	local limit=$((long ? 7200 : 2400)) path=${3-}selftests/$1

	[ ! -e "$LTT_SRC/selftests/$1.sh" ] || path=selftests/$1.sh
	echo "$1${2-} $limit $path"
}

host_list()
{
	local name

	for name in $(names host ${long:+slowhost}); do
		! matches "$name" "${TESTS:-*}" || entry "$name"
	done
}

guest_list()
{
	local name tests tests32 last later cross32

	tests=$(row_get "$1" tests)
	tests32=$(row_get "$1" tests32)
	last=$(row_get "$1" last)
	later=$(row_get "$1" later)
	cross32=$(row_get "$1" cross32)
	for name in $(names test ${long:+slow}); do
		is_wanted "$name" || continue
		[ -n "$long${TESTS-}" ] || ! matches "$name" "$later" || continue
		! matches "$name" "$tests !$last" || entry "$name"
		! matches "$name" "$tests32" || entry "$name" .32 "cross/$cross32/"
	done
	[ -z "$last" ] || ! is_wanted "$last" || entry "$last"
}

# X_after checks what X_test or X_slow left behind.
after_list()
{
	local name

	for name in $(names after); do
		[[ ! -e $1/${name%_after}_test.verdict && ! -e $1/${name%_after}_slow.verdict ]] ||
			entry "$name"
	done
}

# count FOLDER: add up the verdicts of the tests in its list
count()
{
	local name good bad where=${1#"$RESULTS"/}

	[ -e "$1/list" ] || return 0
	while read -r name _; do
		good=0 bad=1
		if [ -s "$1/$name.verdict" ]; then
			read -r good bad <"$1/$name.verdict"
		else
			name+=' (no verdict)'
		fi
		passed=$((passed + good)) failed=$((failed + bad))
		[ "$bad" -eq 0 ] || failures+=("$where/$name")
	done <"$1/list"
}

# count_failures FOLDER: of a try that QEMU cut short. The next try ran its tests again, so what
# passed or did not run counts there. The test that was running has no verdict, but may have failed.
count_failures()
{
	local name bad

	while read -r name _; do
		bad=0
		if [ -s "$1/$name.verdict" ]; then
			read -r _ bad <"$1/$name.verdict"
		elif [ -e "$1/$name.out" ]; then
			bad=$(grep -acE '^not ok( |$)' "$1/$name.out") || true
		fi
		failed=$((failed + bad))
		[ "$bad" -eq 0 ] || failures+=("${1#"$RESULTS"/}/$name")
	done <"$1/list"
}

# run_on_host FOLDER: with a guest's locale and SIGPIPE, whatever the caller's are
run_on_host()
(
	unset TESTS KERNEL LANGUAGE "${!LC_@}"
	PATH=$LTT_BUILD/bin:$PATH LANG=C.UTF-8 env --default-signal=PIPE \
		"$LTT_SRC/selftests/run-list.sh" "$1" "$row"
)

run_host()
{
	mkdir "$RESULTS/host"
	host_list >"$RESULTS/host/list"
	run_on_host "$RESULTS/host"
}

# boot FOLDER
boot()
(
	"$HARNESS/programs.sh" "$row" "$1/list" || return
	cd "$1"
	work=$(pwd -P)
	# QEMU translates a library anew for each address that it is loaded at.
	[ -n "$long" ] || export APPEND="norandmaps ${APPEND-}"
	KERNEL=$row CONSOLE=$1/console TIMEOUT=$((long ? 28800 : 7200)) \
		GUEST_ENV="V=${V-} ${long:+LTT_LONG=1} ${GUEST_ENV-}" "$HARNESS/boot.sh" \
		"LTT_SHARED=${work@Q}/shared \$LTT_SRC/selftests/run-list.sh ${work@Q} $row" </dev/null
)

# run_guest TRY
run_guest()
{
	local dir=$RESULTS/$row

	mkdir -p "$dir/after" "$dir/shared"
	chmod 1777 "$dir/shared"
	guest_list "$row" >"$dir/list"
	[ -s "$dir/list" ] || return 0
	entry $LAST >>"$dir/list"
	say "starting $row"
	if ! boot "$dir"; then
		if [ "$1" -eq $TRIES ] || ! emulation_failed "$dir/console"; then
			return 1
		fi
		mv "$dir" "$dir.try$1"
		say "QEMU failed in $row; running it again. This try's logs are in $dir.try$1."
		run_guest $(($1 + 1))
		return
	fi
	after_list "$dir" >"$dir/after/list"
	LTT_SHARED=$dir/shared run_on_host "$dir/after"
}

# The distribution's kernels come first, as they need no build.
default_rows()
{
	local row

	echo host
	for row in $(rows | grep ^debian) $(rows | grep -v ^debian); do
		[[ -z $long && $(row_get "$row" in) != test ]] || echo "$row"
	done
}

[[ $# -le 2 && ${1-} =~ ^test(-all)?$ ]] || die "usage: $0 test|test-all"
long=
[ "$1" = test ] || { long=1 && export LTT_LONG=1; }
unset MAKEFLAGS MFLAGS MAKELEVEL

# With a row, this is one of the jobs that xargs starts below.
if [ $# -eq 2 ]; then
	row=$2
	if [ "$row" = host ]; then run_host; else run_guest 1; fi
	touch "$RESULTS/$row/finished"
	exit
fi

read -ra wanted <<<"${KERNEL:-$(default_rows | xargs)}"
for row in "${wanted[@]}"; do
	[ "$row" = host ] || row_files "$row" >/dev/null
done
rm -rf "$RESULTS"
mkdir -p "$RESULTS"
printf '%s\n' "${wanted[@]}" | xargs -n 1 -P "${PARALLEL:-2}" "$0" "$1" || true

for row in "${wanted[@]}"; do
	for try in "$RESULTS/$row".try*; do
		[ ! -d "$try" ] || count_failures "$try"
	done
	count "$RESULTS/$row"
	count "$RESULTS/$row/after"
	[ -e "$RESULTS/$row/finished" ] || failed=$((failed + 1)) failures+=("$row did not finish")
done
[ $((passed + failed)) -gt 0 ] || die "no test matches TESTS='${TESTS-}'${KERNEL:+ on $KERNEL}"
[ $failed -eq 0 ] || printf '%s\n' "Failed, with logs in $RESULTS:" "${failures[@]/#/  }"
echo "$passed passed, $failed failed"
[ $failed -eq 0 ]
