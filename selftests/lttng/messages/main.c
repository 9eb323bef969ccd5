// SPDX-License-Identifier: GPL-2.0
/* tracef() and tracelog(), in all their spellings. */
#include <errno.h>
#include <lttng/tracef.h>
#include <lttng/tracelog.h>

static __attribute__((format(printf, 1, 2))) void forward(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	lttng_ust_vtracef(format, args);
	va_end(args);
	va_start(args, format);
	lttng_ust_vtracelog(LTTNG_UST_TRACEPOINT_LOGLEVEL_NOTICE, format, args);
	va_end(args);
}

int main(void)
{
	tracef("no argument");
	lttng_ust_tracef("%s and %d", "text", -7);
	tracelog(LTTNG_UST_TRACEPOINT_LOGLEVEL_ERR, "no argument");
	lttng_ust_tracelog(LTTNG_UST_TRACEPOINT_LOGLEVEL_DEBUG, "%.2f", 0.5);
	for (int width = 254; width <= 257; width++)
		forward("%*d", width, width);
	forward("%3000s", "long");
	return 0;
}
