/* SPDX-License-Identifier: MIT */
/* The interface of lttng_ust_tracelog(3), on ltt: an event for each level. */
#ifndef LTT_LTTNG_TRACELOG_H
#define LTT_LTTNG_TRACELOG_H
#pragma GCC system_header

/* Programs count on getting this. */
#include <errno.h>

#include <lttng/tracepoint.h>

#include <ltt/internal/module.h>

/* ltt_lttng_emit_vlog() writes these. */
static const struct ltt_field ltt_lttng_log_fields[] = {
	{ LTT_FIELD_SIGNED, sizeof(int), LTT_SHAPE_SCALAR, 0, 0, 0, 0, "line", LTT__NULL },
	{ LTT_FIELD_TEXT, 1, LTT_SHAPE_SCALAR, 0, 0, 0, 0, "file", LTT__NULL },
	{ LTT_FIELD_TEXT, 1, LTT_SHAPE_SCALAR, 0, 0, 0, 0, "func", LTT__NULL },
	{ LTT_FIELD_TEXT, 1, LTT_SHAPE_SEQUENCE, 0, 0, 0, 0, "msg", LTT__NULL },
};

#define LTT_LTTNG_LOG_EVENT(level) \
	{ level, 0, 4, 0, "lttng_ust_tracelog", #level, ltt_lttng_log_fields, LTT__NULL },
#define LTT_LTTNG_LOG_SITE(level) LTT_SITE_INIT(&ltt_lttng_log_events[level]),
#define LTT_LTTNG_LOG_ENTRY(level) \
	LTT_SITE_ENTRY(ltt_lttng_entry_##level, &ltt_lttng_log_sites[level]);

static const struct ltt_event ltt_lttng_log_events[] = { LTT_LTTNG_LEVELS(LTT_LTTNG_LOG_EVENT) };
struct ltt_site ltt_lttng_log_sites[] LTT__PER_MODULE = { LTT_LTTNG_LEVELS(LTT_LTTNG_LOG_SITE) };
LTT_LTTNG_LEVELS(LTT_LTTNG_LOG_ENTRY)

/* A level need not be a constant. One that does not exist counts as the last. */
LTT__INLINE const struct ltt_site *ltt_lttng_log_site(unsigned int level)
{
	const unsigned int last = LTTNG_UST_TRACEPOINT_LOGLEVEL_DEBUG;

	return &ltt_lttng_log_sites[level < last ? level : last];
}

static __inline__ LTT_LTTNG_PRINTF(5, 6) void ltt_lttng_log(const struct ltt_site *site, int line,
							    const char *file, const char *func,
							    const char *format, ...)
{
	va_list args;

	va_start(args, format);
	LTT_CALL(ltt_lttng_emit_vlog)(site, line, file, func, format, args);
	va_end(args);
}

#define LTT_LTTNG_LOG(function, level, ...)                                             \
	do {                                                                            \
		const struct ltt_site *ltt__site = ltt_lttng_log_site(level);           \
		if (ltt_enable_test(ltt__site->enable))                                 \
			function(ltt__site, __LINE__, __FILE__, __func__, __VA_ARGS__); \
	} while (0)

#define lttng_ust_tracelog(level, ...) LTT_LTTNG_LOG(ltt_lttng_log, level, __VA_ARGS__)
#define lttng_ust_vtracelog(level, format, args) \
	LTT_LTTNG_LOG(LTT_CALL(ltt_lttng_emit_vlog), level, format, args)

#ifdef LTT_LTTNG_API0
#define tracelog(level, ...) lttng_ust_tracelog(level, __VA_ARGS__)
#define vtracelog(level, format, args) lttng_ust_vtracelog(level, format, args)
#endif

#endif /* LTT_LTTNG_TRACELOG_H */
