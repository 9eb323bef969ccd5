/* SPDX-License-Identifier: MIT */
/*
 * Tracepoints with no back end. Their arguments are still compiled, though never
 * run, so that a variable which only a tracepoint uses draws no warning.
 */
/* checkpatch-ignore: CONSTANT_COMPARISON (C++) */
#ifndef LTT_INTERNAL_OFF_H
#define LTT_INTERNAL_OFF_H

/* Every back end brings these in, and a program must not stop compiling without one. */
#include <stddef.h>
#include <stdint.h>

/* clang warns of what only sizeof uses. */
#ifdef __clang__
#define LTT__NEVER(call) ((void)(0 && call))
#else
#define LTT__NEVER(call) ((void)sizeof(call))
#endif

/* The functions are defined nowhere. */
int ltt__ignore_printf(const char *format, ...) __attribute__((__format__(__printf__, 1, 2)));

#ifdef __cplusplus

extern "C++" {
#include <type_traits>

/* A class may not be copyable. A number is copied, or g++ would keep it in memory. */
struct ltt__anything {
	template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0> ltt__anything(T)
	{
	}

	template <class T> ltt__anything(const T &, int T::* = nullptr)
	{
	}
};

template <unsigned int count> int ltt__ignore(const ltt__anything (&)[count]);
}

#define LTT__IGNORE(placeholder, ...) LTT__NEVER(ltt__ignore({ 0, ##__VA_ARGS__ }))

#else

int ltt__ignore(int placeholder, ...);

#define LTT__IGNORE(placeholder, ...) LTT__NEVER(ltt__ignore(0, ##__VA_ARGS__))

#endif

#define LTT__EVENT(...)
#define LTT__ENUM(...)
#define LTT__ENABLED(id) 0
#define LTT__TRACE(id, subsystem, event, arguments) LTT__IGNORE arguments
#define LTT__MARK(id, subsystem, event, names, arguments) LTT__IGNORE arguments
#define LTT__SPAN(async, begin, end, subsystem, event, names, arguments) LTT__IGNORE arguments
#define LTT__EDGE(id, other, subsystem, event, names, arguments) LTT__IGNORE arguments
#define LTT__COUNTER(id, subsystem, event, arguments) LTT__IGNORE arguments
#define LTT__PRINTF(id, subsystem, ...) LTT__NEVER(ltt__ignore_printf(__VA_ARGS__))

/* An entry of <ltt/fields.h> is just the expressions that it was given. */
#define LTT__UNSIGNED(name, key, type, ...) (__VA_ARGS__)
#define LTT__SIGNED(name, key, type, ...) (__VA_ARGS__)
#define LTT__HEX(name, key, type, ...) (__VA_ARGS__)
#define LTT__REAL(name, key, type, ...) (__VA_ARGS__)
#define LTT__BOOL(name, key, ...) (__VA_ARGS__)
#define LTT__LABELLED(name, key, type, labels, ...) (__VA_ARGS__)
#define LTT__IDENTITY(name, key, what, ...) (__VA_ARGS__)
#define LTT__STRING(name, key, ...) (__VA_ARGS__)
#define LTT__COUNTED_TEXT(name, key, text, length) (text), (length)
#define LTT__BYTES(name, key, data, size) (data), (size)
#define LTT__ARRAY(name, key, type, elements, length) sizeof(type), (elements), (length)
#define LTT__SEQUENCE(name, key, type, elements, count) sizeof(type), (elements), (count)
#define LTT__LEVEL(name, level) 0

#endif /* LTT_INTERNAL_OFF_H */
