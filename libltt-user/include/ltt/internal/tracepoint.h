/* SPDX-License-Identifier: MIT */
/* Joins the chosen back ends: one check, then one evaluation that all of them share. */
#ifndef LTT_INTERNAL_TRACEPOINT_H
#define LTT_INTERNAL_TRACEPOINT_H

/*
 * gcc explains an error with three lines for each macro on the way to it, but leaves out those of
 * system headers, which these are anyway once installed. The tests need to see their warnings.
 */
#if !defined(__clang__) && !defined(LTT__CHECK_HEADERS)
#pragma GCC system_header
#endif

#include <ltt/internal/item.h>

#if defined(LTT_USE_KERNEL) || defined(LTT_USE_LTTNG)
#include <ltt/internal/event.h>
#include <ltt/internal/quote.h>
#define LTT__TYPED
#define LTT__DECLARED_ENABLED(id) ltt__point_enabled(&LTT__DECLARED(id))
#else
#define LTT__EVENT(...)
#define LTT__NAMES(...) ""
#define LTT__NAMES_WITH_ID(...) ""
#define LTT__DECLARED_ENABLED(id) 0
#define LTT__MARK_POINT(...) LTT__ASSERT(1, "")
#define LTT__LOCAL(name) LTT__NULL
#define LTT__LOCAL_ENABLED(name) 0
#define LTT__LOCAL_WRITE(name, arguments) ((void)0)
#endif

#ifdef LTT_USE_USDT
#include <ltt/internal/usdt.h>
#else
#define LTT__USDT_ENABLED(id) 0
#define LTT__USDT(how, id, subsystem, event, arguments) ((void)0)
#define LTT__USDT_FUNCTION(async, id, subsystem, event) LTT__NULL
#endif

#ifdef LTT_USE_DEBUG
#include <ltt/internal/debug.h>
#define LTT__DEBUG_ENABLED 1
#define LTT__DEBUG(function, subsystem, event) \
	ltt__debug(function, LTT__DEBUG_TEXT(subsystem, event))
#else
#define LTT__DEBUG_ENABLED 0
#define LTT__DEBUG(function, subsystem, event) ((void)0)
#define LTT__DEBUG_TEXT(subsystem, event) LTT__NULL
#endif

#define LTT__ENABLED(id) (LTT__DECLARED_ENABLED(id) || LTT__USDT_ENABLED(id) || LTT__DEBUG_ENABLED)
#define LTT__LOCAL_WANTED(id) \
	(LTT__LOCAL_ENABLED(ltt__here) || LTT__USDT_ENABLED(id) || LTT__DEBUG_ENABLED)

#define LTT__PROBE_WITH(how, id, subsystem, event, arguments) \
	LTT__ARGUMENT_VALUES(how, arguments);                 \
	LTT__USDT(how, id, subsystem, event, arguments);

/* What an enabled ltt_trace() does with its arguments. */
#if !defined(LTT__TYPED)
#define LTT__PASS_ON(id, subsystem, event, arguments) \
	LTT__WITH(LTT__ARGUMENT, arguments,           \
		  LTT__PROBE_WITH(LTT__ARGUMENT, id, subsystem, event, arguments))
#elif defined(LTT_USE_USDT)
#define LTT__PASS_ON(id, subsystem, event, arguments) \
	LTT__WITH_CALL(ltt_trace_##id, arguments,     \
		       LTT__PROBE_WITH(LTT__ARGUMENT, id, subsystem, event, arguments))
#else
#define LTT__PASS_ON(id, subsystem, event, arguments) ltt_trace_##id(LTT__ITEMS arguments)
#endif

#define LTT__TRACE(id, subsystem, event, arguments) \
	LTT__FORM(arguments)                        \
	(LTT__WRITE_TRACE, LTT__NO_TRACE, LTT__WRITE_TRACE)(id, subsystem, event, arguments)
#define LTT__NO_TRACE(...) \
	LTT__REFUSE("ltt_trace takes no field or level: those go in its LTT_EVENT")
#define LTT__WRITE_TRACE(id, subsystem, event, arguments)              \
	do {                                                           \
		LTT__STRICT_BEGIN                                      \
		if (LTT__ENABLED(id)) {                                \
			LTT__PASS_ON(id, subsystem, event, arguments); \
			LTT__DEBUG(__func__, subsystem, event);        \
		}                                                      \
		LTT__STRICT_END                                        \
	} while (0)

/* The same for an event with no declaration, whose point is ltt__here. */
#define LTT__RECORD(how, id, subsystem, event, items)               \
	LTT__WITH(how, items,                                       \
		  LTT__PROBE_WITH(how, id, subsystem, event, items) \
			  LTT__LOCAL_WRITE(ltt__here, items);)

#define LTT__WRITE_MARK(how, level, items, subsystem, event, function, id, names) \
	do {                                                                      \
		LTT__MARK_POINT(how, level, items, 0, subsystem, event, names);   \
		if (LTT__LOCAL_WANTED(id)) {                                      \
			LTT__RECORD(how, id, subsystem, event, items);            \
			LTT__DEBUG(function, subsystem, event);                   \
		}                                                                 \
	} while (0)

#define LTT__MARK(id, subsystem, event, names, items) \
	LTT__APPLY(LTT__WRITE_MARK, items, subsystem, event, __func__, id, names)

#include <ltt/internal/counter.h>
#include <ltt/internal/message.h>
#include <ltt/internal/span.h>

#endif /* LTT_INTERNAL_TRACEPOINT_H */
