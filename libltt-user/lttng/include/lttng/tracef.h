/* SPDX-License-Identifier: MIT */
/* The interface of lttng_ust_tracef(3), on ltt. */
#ifndef LTT_LTTNG_TRACEF_H
#define LTT_LTTNG_TRACEF_H
#pragma GCC system_header

#include <lttng/tracepoint.h>

#include <ltt/internal/module.h>

static const struct ltt_field ltt_lttng_tracef_fields[] = {
	{ LTT_FIELD_TEXT, 1, LTT_SHAPE_SEQUENCE, 0, 0, 0, 0, "msg", LTT__NULL },
};

static const struct ltt_event ltt_lttng_tracef_event = {
	LTT_LEVEL_DEBUG, 0, 1, 0, "lttng_ust_tracef", "event", ltt_lttng_tracef_fields, LTT__NULL,
};

struct ltt_site ltt_lttng_tracef_site LTT__PER_MODULE = LTT_SITE_INIT(&ltt_lttng_tracef_event);
LTT_SITE_ENTRY(ltt_lttng_tracef_entry, &ltt_lttng_tracef_site);

static __inline__ LTT_LTTNG_PRINTF(1, 2) void ltt_lttng_tracef(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	LTT_CALL(ltt_emit_vprintf)(&ltt_lttng_tracef_site, format, args);
	va_end(args);
}

#define lttng_ust_tracef(...)                                      \
	do {                                                       \
		if (ltt_enable_test(ltt_lttng_tracef_site.enable)) \
			ltt_lttng_tracef(__VA_ARGS__);             \
	} while (0)

#define lttng_ust_vtracef(format, args)                                                   \
	do {                                                                              \
		if (ltt_enable_test(ltt_lttng_tracef_site.enable))                        \
			LTT_CALL(ltt_emit_vprintf)(&ltt_lttng_tracef_site, format, args); \
	} while (0)

#ifdef LTT_LTTNG_API0
#define tracef(...) lttng_ust_tracef(__VA_ARGS__)
#define vtracef(format, args) lttng_ust_vtracef(format, args)
#endif

#endif /* LTT_LTTNG_TRACEF_H */
