# SPDX-License-Identifier: GPL-2.0
# awk -v part=N: a C file with ten subsystems of forty events, and a call of each.
BEGIN {
	print "#include <ltt/trace.h>"
	for (n = 400 * part; n < 400 * (part + 1); n++) {
		name = sprintf("system%d, event%d", n / 40, n % 40)
		printf "LTT_EVENT(%s, LTT_ARGS(int n), ltt_int(n%d, n), ltt_u64(twice, 2 * n))\n", name, n
		calls = calls sprintf("\tltt_trace(%s, %d);\n", name, n)
	}
	printf "void trace_part%d(void)\n{\n%s}\n", part, calls
}
