// SPDX-License-Identifier: MIT
/* tracef() and tracelog(). The events are those of ltt's own headers, which register them. */
#include <lttng/tracef.h>
#include <lttng/tracelog.h>
#include <lttng/tracepoint-types.h>

#define PRINTS(string, first) __attribute__((format(printf, string, first)))

/* Its state stays on, and the function that it leads to tests the enable byte. */
#define TRACEPOINT(provider, event)                                                 \
	struct lttng_ust_tracepoint lttng_ust_tracepoint_##provider##___##event = { \
		.struct_size = sizeof(struct lttng_ust_tracepoint),                 \
		.provider_name = #provider,                                         \
		.event_name = #event,                                               \
		.state = 1,                                                         \
	}

TRACEPOINT(lttng_ust_tracef, event);

PRINTS(1, 0) void lttng_ust__vtracef(const char *format, va_list args)
{
	lttng_ust_vtracef(format, args);
}

PRINTS(1, 2) void lttng_ust__tracef(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	lttng_ust_vtracef(format, args);
	va_end(args);
}

static PRINTS(5, 0) void write_log(unsigned int level, const char *file, int line, const char *func,
				   const char *format, va_list args)
{
	const struct ltt_site *site = ltt_lttng_log_site(level);

	if (ltt_enable_test(site->enable))
		ltt_lttng_emit_vlog(site, line, file, func, format, args);
}

#define LEVEL(level)                                                                    \
	TRACEPOINT(lttng_ust_tracelog, level);                                          \
	PRINTS(4, 0)                                                                    \
	void lttng_ust__vtracelog_##level(const char *file, int line, const char *func, \
					  const char *format, va_list args)             \
	{                                                                               \
		write_log(level, file, line, func, format, args);                       \
	}                                                                               \
	PRINTS(4, 5)                                                                    \
	void lttng_ust__tracelog_##level(const char *file, int line, const char *func,  \
					 const char *format, ...)                       \
	{                                                                               \
		va_list args;                                                           \
                                                                                        \
		va_start(args, format);                                                 \
		write_log(level, file, line, func, format, args);                       \
		va_end(args);                                                           \
	}

LTT_LTTNG_LEVELS(LEVEL)
