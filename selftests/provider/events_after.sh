#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

traces=$LTT_SHARED/provider

cat >expected <<'EOT'
copied:every: { u8 = 255, u16 = 65535, u32 = 4294967295, u64 = 18446744073709551615, s8 = 127, s16 = 32767, s32 = 2147483647, s64 = 9223372036854775807, hex = 0xFFFFFFFFFFFFFFFF, f = 0.5, d = 1.79769e+308, b = ( "true" : container = 1 ), string = "žluťoučký", _text_length = 6, text = "日本", _bytes_length = 2, bytes = [ [0] = 0x0, [1] = 0xFF ], none = ( "(null)" : container = 0 ) }
copied:every: { u8 = 0, u16 = 0, u32 = 0, u64 = 0, s8 = -128, s16 = -32768, s32 = -2147483648, s64 = -9223372036854775808, hex = 0x0, f = -inf, d = nan, b = ( "false" : container = 0 ), string = "(null)", _text_length = 0, text = "", _bytes_length = 0, bytes = [ ], none = ( "(null)" : container = 0 ) }
packed:e: { u8 = 1, u16 = 2 }
packed:e: { b = ( "true" : container = 1 ), string = "packed" }
EOT
check 'babeltrace2 gives each value back' same expected events "$traces/values"

seq 0 9999 | sed 's/.*/many:e&: { n = & }/' >expected
check 'and each of the 10,000 events' same expected events "$traces/many"
ltt print "$traces/many" | sed 's/.* \(many:e[0-9]*\) *n=\([0-9]*\)$/\1: { n = \2 }/' >printed
check 'so does ltt print' cmp expected printed
tap_done
