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

cat >program.c <<'EOF'
#include <stdint.h>
#include <ltt/trace.h>

LTT_ENUM(byte, uint8_t, ltt_label_as("(null)", 0));
LTT_ENUM(wide, uint16_t, ltt_label_as("(null)", 0));
LTT_EVENT(t, null, (void), ltt_enum(nothing, byte, 0), ltt_enum(other, wide, 0));

int main(void)
{
	ltt_trace(t, null);
	return 0;
}
EOF
cc -DLTT_USE_KERNEL -I"$LTT_SRC/uapi" -I"$LTT_SRC/libltt-user/include" -pthread -o program \
	program.c "$LTT_BUILD/lib/libltt-user.a"
check_match 'ltt list has null as a type' ' null nothing, enum other$' "$(ltt list program)"

tap_done
