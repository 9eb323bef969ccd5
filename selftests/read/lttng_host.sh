#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# print, stats and export on traces that real LTTng recorded.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

record=$LTT_SRC/selftests/lttng-record.sh

check 'LTTng records programs with every kind of field' \
	"$record" -t 'vpid vtid procname pthread_id' programs "$LTT_SRC/selftests/lttng/programs.sh" real
check_agrees "LTTng's trace" programs

ctf ours <<'EOF2'
1 0 a/1/1 odd:values text='\udcff\033é' max=18446744073709551615 min=-9223372036854775808 x=nan yes=True
2 1 a/1/1 untyped:7 data=b'\0\xff'
EOF2
check_agrees "ours beside LTTng's" ours programs

# LTTng describes each process between these two events.
dump=lttng_ust_statedump:start,lttng_ust_statedump:end
began=$(ltt print --json -e '*statedump:start' programs | wc -l)
check 'the trace has several processes' test "$began" -gt 1
for span in "$dump" "$dump,pthread_id"; do
	check_eq "stats times LTTng's events with --span $span" "[$began,0,true]" \
		"$(ltt stats --json --span "$span" programs |
			jq -c 'select(.name // "" | test("statedump")) | [.count, .unfinished, .min_ns > 0]')"
done
check_eq '... and export draws them' "$began" \
	"$(ltt export --perfetto --span "$dump" -e '*statedump*' programs -o - |
		jq '[.traceEvents[] | select(.ph == "X")] | length')"

check 'LTTng records with no context' "$record" -t '' bare "$LTT_BUILD/selftests/lttng/real/fields"
check_agrees 'a trace with no pids' bare
ltt export --perfetto bare -o bare.json
check_eq 'a timeline has hex and enums as print shows them' '[["0xfffe","0x1234","0x8000"],"BELOW ZERO(-1)"]' \
	"$(jq -c '[.traceEvents[].args] | [first(.[].array_hex | values), first(.[].choice | values)]' bare.json)"
check_fails 'pairing without thread ids says what to do' 0 'lttng add-context' \
	ltt stats --span "$dump" bare

tap_done
