#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What record_test.sh recorded.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

enter_traces

pid=$(cat bytes.pid)
thread="{ pid = $pid, tid = $pid, procname = \"raw-writer\" }"
check_eq 'bytes, pids and order are as written, with no warning' \
	"raw:3: $thread, { _data_length = 3, data = [ [0] = 0x1, [1] = 0x0, [2] = 0xFF ] }
raw:0: $thread, { _data_length = 0, data = [ ] }
raw:3: $thread, { _data_length = 3, data = [ [0] = 0x61, [1] = 0x62, [2] = 0x63 ] }" \
	"$(details bytes)"
check_eq 'the event just before a SIGKILL is there' 'test:count: { seq = 0 }' "$(events killed)"
check_eq '--force leaves only the new events' 'test:echo test:count' "$(names replaced) $(names crashed)"
check_eq 'an empty trace opens' '0  ' "$(outcome babeltrace2 empty)"

pid=$(cat daemon.pid)
check_eq 'a daemon has its own pid' \
	"test:echo: { pid = $pid, tid = $pid, procname = \"writer\" }, { line = \"from the daemon\" }" \
	"$(details daemon)"
check_eq "COMMAND's answer to SIGINT is recorded" 'test:goodbye: { signal = 2 }' "$(events INT)"
check_eq 'and that to SIGTERM' 'test:goodbye: { signal = 15 }' "$(events TERM)"

last=$(summary crash.log | cut -d' ' -f1)
check 'overwrite mode drops the oldest events' test "$last" -gt 500 -a "$last" -lt 2000
check_eq 'and keeps all from there to the crash' \
	"$(seq -f 'test:count: { seq = %g }' $((20000 - last)) 19999)" "$(events crash)"
check_match 'and says how many went' "\($((20000 - last)) older overwritten\)" "$(tr -d , <crash.log)"

lie='ltt:malformed: { facility = "test", event = "lie", reason ='
check_eq 'a lying process spoils nothing else' "test:count: { seq = 0 }
$lie \"the payload is shorter than its fields\", _data_length = 1, data = [ [0] = 0x61 ] }
$lie \"the payload is longer than its fields\", _data_length = 3, data = [ [0] = 0x61, [1] = 0x62, [2] = 0x63 ] }
$lie \"the payload is shorter than its fields\", _data_length = 2, data = [ [0] = 0x61, [1] = 0x62 ] }
$lie \"the payload is shorter than its fields\", _data_length = 4, data = [ [0] = 0x7F, [1] = 0x7F, [2] = 0x7F, [3] = 0x7F ] }
$lie \"a field has an impossible width\", _data_length = 1, data = [ [0] = 0x61 ] }
$lie \"a field has an unknown type\", _data_length = 1, data = [ [0] = 0x61 ] }
test:lie: { x = 257 }
test:count: { seq = 0 }
test:count: { seq = 1 }" "$(events lies)"

check_eq -e 'disk:failed disk:synced net:slow' "$(names e)"
check_eq -x 'disk:failed disk:synced net:slow' "$(names x)"
check_eq -l 'disk:failed net:slow' "$(names l)"
check_eq '-e, -x and -l together' 'disk:synced net:slow' "$(names exl)"
check_eq '-e with a list' 'disk:failed net:sent' "$(names list)"
check_eq "-e with a span's name" 'pool:job_begin pool:job_end pool:job_begin pool:job_end' \
	"$(names span)"
check_eq '-e names an untyped event by its id' raw:0 "$(names id)"
check_match 'levels are in the trace' 'TRACE_ERR \(3\).*TRACE_WARNING \(4\)' \
	"$(babeltrace2 --fields=loglevel l | tr -d '\n')"

read -r before after <clock.txt
time=$(babeltrace2 --clock-seconds clock | sed 's/^\[\([0-9]*\)\.\([0-9]*\)\].*/\1\2/')
check 'times are by the wall clock' test "$before" -le "$time" -a "$time" -le "$after"

# merge_slow.sh checks that the two clocks agree.
"$LTT_SRC/selftests/lttng-record.sh" -e 'lttng_ust_tracef:*' lttng two-tracers
check_eq "it merges with LTTng's trace" '10 lttng_ust_tracef:event: 1 test:clock:' \
	"$(babeltrace2 --fields=emf clock lttng 2>&1 | cut -d' ' -f3 | sort | uniq -c | xargs)"
tap_done
