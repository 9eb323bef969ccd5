/* SPDX-License-Identifier: MIT */
/* LTT_EVENT(): a descriptor, a point, and a function that evaluates the fields. */
#ifndef LTT_INTERNAL_EVENT_H
#define LTT_INTERNAL_EVENT_H

#include <ltt/internal/declared.h>

/* In C, "()" would accept any arguments. Only an empty list puts the two words together. */
#define LTT__PARAMETERS(...) (LTT__VOID_IF_EMPTY(__VA_ARGS__, ~) __VA_ARGS__)
#define LTT__VOID_IF_EMPTY(first, ...) LTT__SECOND(LTT__EMPTY first(), , ~)
#define LTT__EMPTY() ~, void

/* Inlined values would earn the caller a stack canary, which it pays for even when disabled. */
#if defined(__OPTIMIZE__) && (defined(__SSP_STRONG__) || defined(__SSP_ALL__))
#define LTT__WRITER static __attribute__((__unused__, __noinline__))
#else
#define LTT__WRITER static __inline__ __attribute__((__unused__))
#endif

#define LTT__EVENT(id, subsystem, event, parameters, items) \
	LTT__FITS(items)                                    \
	(LTT__EVENT_OF, LTT__EVENT_TOO_LONG, ~)(id, subsystem, event, parameters, items)
#define LTT__EVENT_TOO_LONG(id, subsystem, event, parameters, items) \
	LTT__ASSERT(0, LTT__TOO_MANY);                               \
	LTT__EVENT_OF(id, subsystem, event, parameters, (~))
#define LTT__EVENT_OF(id, subsystem, event, parameters, items)     \
	LTT__DEFINE_EVENT(id, subsystem, event, parameters, items, \
			  (~LTT__EACH(LTT__ONLY_FIELD, items)))

#define LTT__ONLY_FIELD(n, item) LTT__SORT(item)(LTT__DROP, LTT__KEEP, LTT__DROP)(item)
#define LTT__EVENT_CHECK(n, item) \
	LTT__SORT(item)(LTT__NO_ENTRY, LTT__ROW_CHECK, LTT__ROW_CHECK)(n, item)
#define LTT__NO_ENTRY(n, argument) \
	LTT__ASSERT(               \
		0,                 \
		"LTT_EVENT takes fields such as ltt_int(name, value), which this is not: " #argument);
#define LTT__EVENT_STORE(n, row) ltt__values.ltt__value_##n = LTT__VALUE_PART row,
#define LTT__EVENT_REFERENCE(n, row) | LTT__IS_TEXT(LTT__KIND_PART row)

/* The assignments and the write are one expression, which C++'s temporaries outlive. */
/* clang-format off */
#define LTT__DEFINE_EVENT(id, subsystem, event, parameters, items, rows)                          \
	static const struct ltt_field ltt__fields_##id[] = {                                      \
		LTT__EACH(LTT__ROW_FIELD, rows) LTT__NO_FIELD                                     \
	};                                                                                        \
	static const struct ltt_event ltt__event_##id =                                           \
		LTT__EVENT_INIT(LTT__LEVEL_OF(items), subsystem, event,                           \
				ltt__fields_##id, LTT__NULL);                                     \
	extern struct ltt__point LTT__DECLARED(id) LTT__HIDDEN;                                   \
	struct ltt__point LTT__DECLARED(id) LTT__PER_MODULE =                                     \
		LTT__POINT_INIT(LTT__DECLARED(id), &ltt__event_##id);                             \
	LTT_SITE_ENTRY(ltt__entry_##id, &LTT__DECLARED(id).site);                                 \
	_Pragma("GCC diagnostic push")                                                            \
	_Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                                  \
	LTT__STRICT_BEGIN                                                                         \
	LTT__WRITER void ltt_trace_##id LTT__PARAMETERS parameters                                \
	{                                                                                         \
		LTT__EACH(LTT__EVENT_CHECK, items)                                                \
		LTT__CHECK_SIZE(LTT__ROW_SIZE, rows, subsystem, event);                           \
		LTT__VALUES(LTT__EACH(LTT__ROW_MEMBER, rows));                                    \
                                                                                                  \
		if (LTT__STILL(ltt__point_enabled(&LTT__DECLARED(id))))                           \
			LTT__EACH(LTT__EVENT_STORE, rows)                                         \
			ltt__point_write(&LTT__DECLARED(id), &ltt__values, LTT__VALUES_SIZE,      \
					 0 LTT__EACH(LTT__EVENT_REFERENCE, rows));                \
	}                                                                                         \
	LTT__DECLARATION(id);                                                                     \
	LTT__STRICT_END                                                                           \
	_Pragma("GCC diagnostic pop")
/* clang-format on */

#endif /* LTT_INTERNAL_EVENT_H */
