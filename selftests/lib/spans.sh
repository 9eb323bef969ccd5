# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Builds spans.c, and checks each back end by its own reader. A build's name says
# which it has. The kernel's reader needs a guest: see builds_test.sh and requests_test.sh.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# Or a session of the user's own would enable what must be disabled.
export LTTNG_HOME="$PWD"

sed 's/^\(.*\):\([a-z_]*\): .*/[debug] serve: Tracepoint \2 from subsystem \1 hit./' \
	"$here/spans.expected" >debug.expected

cat >usdt.gdb <<'EOT'
break -probe-stap web:request_begin
break -probe-stap job:run_begin
break -probe-stap cache:miss
break -probe-stap db:query_begin
break -probe-stap db:query_end
break -probe-stap queue:depth
break -probe-stap job:run_end
break -probe-stap web:request_end
run 2>/dev/null >usdt.out
set $id = $_probe_arg0
printf "=%d %s\n", $id != 0, $_probe_arg1
continue
printf "=%d\n", $_probe_arg0
continue
printf "=%s %d %s %d %d\n", $_probe_arg0, $_probe_arg1, $_probe_arg2, $_probe_arg3, $_probe_arg4
continue
printf "=%d %d\n", $_probe_arg0, $_probe_arg1
continue
printf "=%d\n", $_probe_arg0
continue
printf "=%d\n", $_probe_arg0
continue
printf "=%d\n", $_probe_argc
continue
printf "=%d\n", $_probe_arg0 == $id
continue
EOT

# build_spans COMPILER CHOICE FLAG...: makes built/COMPILER-CHOICE, with a CHOICE like -DEBUG-USDT
build_spans()
{
	with=$1 choice=$2
	shift 2
	mkdir -p built
	# shellcheck disable=SC2046
	check "$with$choice builds with no warning" compile "$with" -Wall -Wextra -Wshadow -Werror "$@" \
		$(echo "$choice" | sed 's/-/ -DLTT_USE_/g') "$here/programs/spans.c" \
		-o "built/$with$choice" -L"$LTT_BUILD/lib" -Wl,--as-needed,-rpath,"$LTT_BUILD/lib" \
		-lltt-user -llttng-ust
}

check_probes()
{
	gdb -nx -batch -readnever -x usdt.gdb "$1" >gdb.out 2>&1
	check_eq "${1##*/}: gdb stops at each probe and reads its arguments" \
		'=1 our =4 =olour 2 colour 3 -1 =7 8 =7 =-9 =0 =1 111111111' \
		"$(grep '^=' gdb.out | cat - usdt.out | xargs)"
}

# check_spans PROGRAM...
check_spans()
{
	: >lttng.sh
	: >lttng.expected
	for program; do
		name=${program##*/} evaluations=000000000 lines=/dev/null
		case $name in *-DEBUG*) evaluations=111111111 lines=debug.expected ;; esac
		check_prints "$name: evaluates only what is enabled" $evaluations "$program" 2>debug
		check "$name: stderr has the debug lines, if any" diff "$lines" debug
		case $name in *-USDT*) check_probes "$program" ;; esac
		case $name in *-KERNEL*)
			check "$name: ltt list has its names and levels" same "$here/spans.list" ltt list "$program"
		esac
		case $name in *-LTTNG*)
			echo "'$program' 2>/dev/null" >>lttng.sh
			cat "$here/spans.expected" >>lttng.expected
		esac
	done

	check_eq 'under LTTng, each expression is evaluated once' 111111111 \
		"$("$LTT_SRC/selftests/lttng-record.sh" -e 'web:*,job:*,cache:*,db:*,queue:*' lttng \
			sh lttng.sh | uniq)"
	check 'LTTng records every build that has that back end' same lttng.expected paired_events lttng
}
