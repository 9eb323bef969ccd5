#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Every reader tells the scheduler's events from a program's that are named like them.

# shellcheck source=selftests/why/lib.sh
. "$LTT_SRC/selftests/why/lib.sh"

enter_traces
ltt convert raw -o converted 2>/dev/null
for trace in own namesakes converted; do
	cp -R $trace $trace-unindexed && rm $trace-unindexed/.ltt-index
done

check_eq "the metadata says which of the scheduler's events were recorded" \
	'own 63 converted 61' \
	"$(grep -s sched_events own/metadata converted/metadata none/metadata forgot/metadata |
		sed 's|/.* = \(.*\);| \1|' | xargs)"
check_match 'babeltrace2 reads their fields' \
	'^linux:off_cpu: .*reason = \( "sleeping" .*place = \( "call" .*has_arg = \( "true" .*abi = 0xC000003E' \
	"$(events own)"
check_prints 'a trace reads the same without its index' "$(ltt print --json own)" \
	ltt print --json own-unindexed

# with_signal <JSON: the names of the events that tell of a signal
with_signal()
{
	jq -r 'select(.fields.signal > 0) | .facility + ":" + .event'
}

for trace in namesakes namesakes-unindexed raw converted converted-unindexed; do
	check_eq "$trace: a program's linux:exit is renamed" user-linux:exit \
		"$(ltt print --json $trace | with_signal)"
	check_match "$trace: the kernel's is not" ' linux:exit +code=0 signal=0$' "$(ltt print $trace)"
done
check_eq "the program's other events keep their names" 'user-linux:exit linux:boot linux:exit:now' \
	"$(ltt print -x 'linux:*_cpu,linux:wakeup,linux:fork,linux:exec,linux:exit' namesakes |
		awk '{ print $5 }' | xargs)"
check_eq 'babeltrace2 shows the same name' user-linux:exit: \
	"$(events namesakes | awk '/signal = 11/ { print $1 }')"
check_eq 'and so does the export' user-linux:exit \
	"$(ltt export --perfetto -o - namesakes | jq -r '.traceEvents[] | select(.args.signal == 11) | .name')"

# As release 1.0 wrote such an event, and as any other tracer may
cp -R namesakes-unindexed released
sed -i '/sched_events/d' released/metadata
check_lacks 'a trace of ltt that does not vouch for these names has none of them' \
	' linux:(off_cpu|wakeup|on_cpu|fork|exec|exit) ' ltt print released
check_match '... but keeps the events' ' user-linux:exec ' "$(ltt print released)"
tap_done
