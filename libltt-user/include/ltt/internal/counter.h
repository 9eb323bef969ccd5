/* SPDX-License-Identifier: MIT */
/* ltt_counter(): a mark whose one expression is a number, and is called "counter". */
#ifndef LTT_INTERNAL_COUNTER_H
#define LTT_INTERNAL_COUNTER_H

#define LTT__COUNTER(id, subsystem, event, items) \
	LTT__APPLY(LTT__WRITE_COUNTER, items, subsystem, event, __func__, id, "counter")

#define LTT__WRITE_COUNTER(how, level, items, ...) \
	LTT__LENGTH(items)                         \
	(LTT__NO_COUNTER, LTT__COUNTER_IF_PLAIN, LTT__NO_COUNTER)(level, items, __VA_ARGS__)
#define LTT__COUNTER_IF_PLAIN(level, items, ...) \
	LTT__SORT(LTT__HEAD items)               \
	(LTT__COUNTER_IF_NUMBER, LTT__NO_COUNTER, ~)(level, items, __VA_ARGS__)
#define LTT__NO_COUNTER(...) \
	LTT__REFUSE("ltt_counter takes one number, a level if you like, and no field")

#define LTT__COUNTER_IF_NUMBER(level, items, ...)                                               \
	do {                                                                                    \
		typedef LTT__TYPE_OF(LTT__HEAD items) ltt__counted;                             \
		LTT__ASSERT(                                                                    \
			LTT__KIND(ltt__counted) <= LTT__KIND_BOOL,                              \
			"the value of a counter must be a number, such as an atomic's load()"); \
		LTT__WRITE_MARK(LTT__ARGUMENT, level, items, __VA_ARGS__);                      \
	} while (0)

#endif /* LTT_INTERNAL_COUNTER_H */
