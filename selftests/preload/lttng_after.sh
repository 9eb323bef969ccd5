#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# With --lttng, the events are those of LTTng-UST's own wrappers, as babeltrace2 reads them.

# shellcheck source=selftests/preload/lib.sh
. "$LTT_SRC/selftests/preload/lib.sh"

# classes DIR GLOB: the name, the level and the fields' types of each event that is declared
classes()
{
	babeltrace2 "$1" -c sink.text.details --params=with-data=no |
		awk -v wanted="$2" '/^ *Event class/ { name = $3 } /^[^ ]|^ *Stream class/ { name = "" }
			name ~ wanted && !/Event class/ { $1 = $1; print name, ++lines[name], $0 }' | sort -u
}

# locks DIR FILE: the events of the mutex whose address is in FILE
locks()
{
	babeltrace2 "$1" | grep '"waits"' | grep -i "mutex = $(cat "$2")" |
		sed 's/.* \(lttng_ust_[a-z_:]*\) .*mutex = [^ ,]*/\1/'
}

enter_traces
for wrapper in libc:allocs pthread:waits; do
	name=${wrapper%:*} program=${wrapper#*:}
	check "LTTng records $program" "$LTT_SRC/selftests/lttng-record.sh" -e "lttng_ust_$name:*" "$name" \
		sh -c "LD_PRELOAD=liblttng-ust-$name-wrapper.so $program few >$program.theirs"
	check_match '... and declares its events' 'Log level' "$(classes "$name" "lttng_ust_$name")"
	check_eq '... and ours have the same names, levels and fields' \
		"$(classes "$name" "lttng_ust_$name")" "$(classes ours "lttng_ust_$name")"
done
check_eq 'the values are those of the calls' "$(cat allocs.ours)" "$(fields ours allocs 'lttng_ust_libc:*')"
check_eq 'LTTng has four events of the mutex' 4 "$(locks pthread waits.theirs | wc -l)"
check_eq '... and ours are the same' "$(locks pthread waits.theirs)" "$(locks ours waits.ours)"
check_match "the manual's rule makes spans of them" 'pthread_mutex_lock_req.* [1-9][0-9] ' \
	"$(ltt stats --span lttng_ust_pthread:pthread_mutex_lock_req,lttng_ust_pthread:pthread_mutex_lock_acq ours)"
tap_done
