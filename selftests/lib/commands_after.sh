#!/bin/sh
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

cat >expected <<'EOT'
script:guessed: { a = -9223372036854775808, b = 18446744073709551615, c = 0x2A, d = -0.5, e = ( "true" : container = 1 ), f = "x = y", g = "" }
script:text: { a = "007", b = "1e5", c = "18446744073709551616", d = "1.2.3", e = "nan", f = "+1", g = "0x" }
script:typed: { a = "1.10", b = 3, c = 10, d = 0xFF, e = ( "false" : container = 0 ), f = 1 }
my-app.sh:failed: { }
EOT
check 'emit gives each value its type' same expected events "$traces/emit"
check_match 'and the event its level' 'TRACE_ERR \(3\) my-app' "$(babeltrace2 -f loglevel "$traces/emit")"
check_eq "a process has its file's events" "$(ltt list "$bin/processes" | tr -s ' ')" \
	"$(grep -v untyped "$traces/running")"
tap_done
