#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Values at their limits, and fields that have none, come back exactly from each kind of trace.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

raw raw <<'EOF'
1 0 a/1/1 t:null before=1 nothing=None zero:B=0
2 0 a/1/1 t:odd nan=nan high=inf low=-inf zero=-0.0
3 0 a/1/1 t:integers max=18446744073709551615 min=-9223372036854775808 top:q=9223372036854775807
4 0 a/1/1 t:reals sum=0.30000000000000004 max=1.7976931348623157e308 tiny=2.2250738585072014e-308 third:f=0.33333334
5 0 a/1/1 t:data text='gr\xfc\xdf\u20ac\U0001f600' bytes=b'\0\xff\x80'
EOF
ltt convert raw -o indexed
unindexed indexed unindexed
for trace in raw indexed unindexed; do
	check_eq "values in JSON: $trace" "$(cat <<'EOF'
{"before":1,"nothing":null,"zero":0}}
{"nan":"NaN","high":"Infinity","low":"-Infinity","zero":-0.0}}
{"max":18446744073709551615,"min":-9223372036854775808,"top":9223372036854775807}}
{"sum":0.30000000000000004,"max":1.7976931348623157e+308,"tiny":2.2250738585072014e-308,"third":0.33333334}}
{"text":"grüß€😀","bytes":[0,255,128]}}
EOF
	)" "$(ltt print --json $trace | sed 's/.*"fields"://')"
	check_match "... and null in text: $trace" ' before=1 nothing=null zero=0$' "$(ltt print $trace)"
done
check_agrees 'values at their limits' indexed

tap_done
