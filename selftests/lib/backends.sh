# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Checks builds of backends.c, each back end by its own reader. A build's name
# says which it has. The kernel's reader needs a guest: see builds_test.sh.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# Or a session of the user's own would enable what must be disabled.
export LTTNG_HOME="$PWD"

cat >debug.expected <<'EOT'
[debug] serve: Tracepoint request_begin from subsystem http hit.
[debug] serve: Tracepoint opened from subsystem circuit hit.
[debug] serve: Tracepoint miss from subsystem cache hit.
[debug] serve: Tracepoint printf from subsystem app hit.
[debug] serve: Tracepoint request_end from subsystem http hit.
EOT

cat >usdt.gdb <<'EOT'
break -probe-stap http:request_begin
break -probe-stap circuit:opened
break -probe-stap cache:miss
break -probe-stap app:printf
break -probe-stap http:request_end
run 2>/dev/null >usdt.out
printf "=%d\n", $_probe_arg0
continue
printf "=%d %lld %lld\n", *(int *)$_probe_arg0, $_probe_arg1, $_probe_arg2
continue
printf "=%s %d\n", $_probe_arg0, $_probe_arg1
continue
printf "=%.10s\n", $_probe_arg0
continue
printf "=%d\n", $_probe_argc
continue
EOT

has()
{
	case $name in
	*-$1*) ;;
	*) return 1 ;;
	esac
}

check_alone()
{
	state='have=1 enabled=0 evaluations=0000' lines=/dev/null
	has '[KDUL]' || state='have=0 enabled=0 evaluations=0000'
	! has DEBUG || state='have=1 enabled=1 evaluations=1111' lines=debug.expected
	check_eq "$name: evaluates only what is enabled" "$state" "$("$1" 2>debug)"
	check "$name: stderr has the debug lines, if any" diff "$lines" debug
}

check_usdt()
{
	gdb -nx -batch -readnever -x usdt.gdb "$1" >gdb.out 2>&1
	check_eq "$name: gdb stops at each probe and reads its arguments" \
		'=12 =7 -3 0 =colour 64 =retry 1 of =0 have=1 enabled=1 evaluations=1111' \
		"$(grep '^=' gdb.out | cat - usdt.out | xargs)"
}

# check_backends PROGRAM...
check_backends()
{
	: >lttng.sh
	: >lttng.expected
	for program; do
		name=${program##*/}
		check_alone "$program"
		! has USDT || check_usdt "$program"
		! has KERNEL || check_eq "$name: ltt list finds its events" 5 "$(ltt list "$program" | wc -l)"
		if has LTTNG; then
			echo "'$program' 2>/dev/null" >>lttng.sh
			cat "$here/backends.expected" >>lttng.expected
		fi
	done

	check_eq 'under LTTng, each argument is evaluated once' 'have=1 enabled=1 evaluations=1111' \
		"$("$LTT_SRC/selftests/lttng-record.sh" -e 'http:*,circuit:*,cache:*,app:*' lttng \
			sh lttng.sh | uniq)"
	check 'LTTng records every build that has that back end' same lttng.expected events lttng
}
