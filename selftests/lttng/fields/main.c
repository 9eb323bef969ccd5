// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "fields/tp.h"

/* checkpatch-ignore: TRAILING_SEMICOLON (a list of statements) */
#define HIT(level) tracepoint(fields, at_##level);

int main(void)
{
	static const int16_t numbers[] = { -2, 0x1234, INT16_MIN, 7, 0 };
	static char large[5000];

	memset(large, 'x', sizeof(large) - 1);
	for (int n = 0; n <= 5; n++) {
		const char *s = n == 4 ? "ab\0cd" : n == 5 ? large : "h\303\251llo";

		lttng_ust_tracepoint(fields, new_spelling, n, s, numbers);
		tracepoint(fields, old_spelling, n, s, numbers);
	}

	if (lttng_ust_tracepoint_enabled(fields, widths))
		lttng_ust_do_tracepoint(fields, widths, 0, 0);
	if (tracepoint_enabled(fields, widths))
		do_tracepoint(fields, widths, UINT64_MAX, 1);

	tracepoint(fields, real, NAN);
	tracepoint(fields, real, -INFINITY);
	tracepoint(fields, real, -0.0);
	/* First, or babeltrace2 2.0 prints the previous value in its place. */
	tracepoint(fields, text, "");
	tracepoint(fields, text, NULL);
	tracepoint(fields, text, "\"quoted\"\n\t\342\202\254");
	tracepoint(fields, keywords, 1);
	tracepoint(fields, one_buffer, 1, 2);
	FIELDS_LEVELS(HIT)
	return 0;
}
