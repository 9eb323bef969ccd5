# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034 # the variables are for the tests

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

ust=$LTT_BUILD/selftests/ust
libraries=$LTT_BUILD/lib/ltt/lttng

# record ARGUMENT...: into the folder "trace", with stdout in "out" and stderr in "said".
# Prints the exit status.
record()
{
	ltt record --lttng --mode block --wait 10 --buffer 512k -f -o trace "$@" >out 2>said
	echo $?
}

# shown [OPTION...]: "EVENT FIELDS" for each event, with "; " between them
# shellcheck disable=SC2120 # the tests give some
shown()
{
	ltt print --json "$@" trace | sed -E 's/.*"event":"([^"]*)".*"fields":\{(.*)\}\}$/\1 \2/
		s/"//g' | paste -sd ';' | sed 's/;/; /g'
}

# gives NAME EVENTS ARGUMENT...: `ltt record` with those succeeds, and the trace has those
gives()
{
	name=$1 expected=$2
	shift 2
	check_eq "$name" "0 $expected" "$(record "$@") $(shown)"
}
