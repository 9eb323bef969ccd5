/* SPDX-License-Identifier: MIT */
/*
 * Typed tracepoints, for C11 and C++17. See ltt_trace(3).
 *
 *	LTT_EVENT(circuit, opened, LTT_ARGS(const struct circuit *c, int hops),
 *		ltt_u32(id, c->id),
 *		ltt_int(hops, hops),
 *		ltt_string(peer, c->peer))
 *
 *	ltt_trace(circuit, opened, c, 3);
 *	ltt_mark(cache, miss, key, size);
 *	ltt_span(http, request, ltt_u32(id, r->id), ltt_level(info));
 *	ltt_begin(db, query, q->serial, table);
 *	ltt_end(db, query, q->serial, rows);
 *	ltt_counter(queue, depth, n);
 *	ltt_printf(app, "retry %d of %d", i, n);
 *
 * Define any of LTT_USE_KERNEL, LTT_USE_DEBUG, LTT_USE_USDT and LTT_USE_LTTNG to
 * choose the back ends. With none, tracepoints compile to nothing.
 *
 * The macros below paste and quote their names at once, so that a name which is
 * also a macro, such as "unix" or "errno", stays as it was written.
 */
#ifndef LTT_TRACE_H
#define LTT_TRACE_H

#if defined(__cplusplus) && __cplusplus < 201703L
#error "<ltt/trace.h> needs C++17 or later: compile with -std=c++17"
#endif

#if defined(LTT_USE_KERNEL) || defined(LTT_USE_DEBUG) || defined(LTT_USE_USDT) || \
	defined(LTT_USE_LTTNG)
#define LTT_HAVE_TRACING 1
#include <ltt/internal/tracepoint.h>
#else
#include <ltt/internal/off.h>
#endif

#include <ltt/fields.h>

/* Declares what an event records: up to 32 of the entries in <ltt/fields.h>. */
#define LTT_EVENT(subsystem, event, parameters, ...) \
	LTT__EVENT(subsystem##___##event, #subsystem, #event, parameters, (~, ##__VA_ARGS__))

/* The parameters that an event's fields may use, and that ltt_trace() must pass. */
#define LTT_ARGS(...) (__VA_ARGS__)

/* Names values of the integer or enum @type, for ltt_enum() fields. */
#define LTT_ENUM(name, type, ...) LTT__ENUM(ltt__labels_##name, LTT_ENUM_##name, type, __VA_ARGS__)

/* Records a declared event. */
#define ltt_trace(subsystem, event, ...) \
	LTT__TRACE(subsystem##___##event, #subsystem, #event, (~, ##__VA_ARGS__))

/* Would ltt_trace() of this event evaluate its arguments now? */
#define ltt_enabled(subsystem, event) LTT__ENABLED(subsystem##___##event)

/*
 * Records an event with no declaration. An argument is an entry of <ltt/fields.h>, or
 * an expression, which gives a field its name and its type.
 */
#define ltt_mark(subsystem, event, ...)                      \
	LTT__MARK(subsystem##___##event, #subsystem, #event, \
		  LTT__NAMES(#__VA_ARGS__, ##__VA_ARGS__), (~, ##__VA_ARGS__))

/* Marks EVENT_begin here, with the arguments, and EVENT_end where the scope is left. */
#define ltt_span(subsystem, event, ...)                                                      \
	LTT__SPAN(0, subsystem##___##event##_begin, subsystem##___##event##_end, #subsystem, \
		  #event, LTT__NAMES(#__VA_ARGS__, ##__VA_ARGS__), (~, ##__VA_ARGS__))

/* The same for a coroutine or a fibre: both events begin with a "span_id" of their own. */
#define ltt_async_span(subsystem, event, ...)                                                \
	LTT__SPAN(1, subsystem##___##event##_begin, subsystem##___##event##_end, #subsystem, \
		  #event, LTT__NAMES_WITH_ID(~, ~, ##__VA_ARGS__, LTT__PAD), (~, ##__VA_ARGS__))

/*
 * ltt_begin(subsystem, event, id, ...) and ltt_end(subsystem, event, id, ...) mark a span
 * that may end anywhere. The id, an integer or a pointer, becomes the field "span_id".
 */
#define ltt_begin(subsystem, event, ...)                                                     \
	LTT__EDGE(subsystem##___##event##_begin, subsystem##___##event##_end, #subsystem,    \
		  #event "_begin", LTT__NAMES_WITH_ID(~, ##__VA_ARGS__, LTT__PAD, LTT__PAD), \
		  (~, ##__VA_ARGS__))
#define ltt_end(subsystem, event, ...)                                                     \
	LTT__EDGE(subsystem##___##event##_end, subsystem##___##event##_begin, #subsystem,  \
		  #event "_end", LTT__NAMES_WITH_ID(~, ##__VA_ARGS__, LTT__PAD, LTT__PAD), \
		  (~, ##__VA_ARGS__))

/* ltt_counter(subsystem, event, number), with or without a level, records a value to plot. */
#define ltt_counter(subsystem, event, ...) \
	LTT__COUNTER(subsystem##___##event, #subsystem, #event, (~, ##__VA_ARGS__))

/* Records the event "printf", with the formatted text as its field "msg". */
#define ltt_printf(subsystem, ...) LTT__PRINTF(subsystem##___printf, #subsystem, __VA_ARGS__)

#endif /* LTT_TRACE_H */
