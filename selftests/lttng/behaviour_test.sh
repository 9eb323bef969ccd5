#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Records the cases that behaviour_after.sh checks.

# shellcheck source=selftests/lttng/lib.sh
. "$LTT_SRC/selftests/lttng/lib.sh"

limits=$built/gcc/limits
out=$LTT_SHARED/lttng/behaviour
mkdir -p "$out"

# record CASE ARGUMENT...: leaves a trace, and in CASE.printed what the program printed
record()
{
	name=$1
	shift
	ltt record --buffer 512k -o "$out/$name" "$@" >"$out/$name.printed"
	tap_result $? "$name runs under ltt record"
}

check_eq "with no trace, no argument is evaluated" "0 0 1" \
	"$(LD_PRELOAD=$limits.so "$limits" once)"

record once -- env LD_PRELOAD="$limits.so" "$limits" once
record excluded -x limits:number -- env LD_PRELOAD="$limits.so" "$limits" once
record other -- env LD_PRELOAD="$limits-other.so" "$limits" once
record fork -- env LD_PRELOAD="$limits.so" "$limits" fork
record sizes -- env LD_PRELOAD="$limits.so" "$limits" sizes
record reload -- "$limits" reload "$limits.so"
record plugin -- "$limits" plugin "$limits.so" "$limits-plugin.so"
record level -e 'fields:at_*' -l err -- "$built/gcc/fields"
record temporary -e cxx:temporary -- env MALLOC_PERTURB_=1 "$built/gcc/cxx" temporary
record early -- env TRACE_EARLY=1 "$built/static/classes"
record mixed -- "$built/gcc/mixed"
tap_done
