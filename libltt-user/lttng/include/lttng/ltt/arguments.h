/* SPDX-License-Identifier: MIT */
/* A tracepoint's arguments: up to ten pairs of a type and a name, or nothing, or "void". */
#ifndef LTT_LTTNG_ARGUMENTS_H
#define LTT_LTTNG_ARGUMENTS_H

#include <ltt/internal/list.h>

/*
 * Gives a tuple of the list's text and its items. The text is taken before "bool" is expanded,
 * so that C and C++ agree on it.
 *
 * LTTng's macro gives its list back unchanged, so programs also nest it, and leave it out.
 */
#define LTTNG_UST_TP_ARGS(...) (#__VA_ARGS__ LTT__EACH(LTT_LTTNG_SPLICE, (~, __VA_ARGS__)))
#define LTT_LTTNG_SPLICE(n, item) , LTT_LTTNG_IF_TUPLE(LTT__ITEMS_OF, , item) item
#define LTT_LTTNG_ARGS(...) LTT_LTTNG_ARGS_BY(LTT_LTTNG_WRAPPER(__VA_ARGS__), __VA_ARGS__)
#define LTT_LTTNG_ARGS_BY(wrap, ...) wrap(__VA_ARGS__)
#define LTT_LTTNG_WRAPPER(...)        \
	LTT__LENGTH((~, __VA_ARGS__)) \
	(~, LTT_LTTNG_IF_TUPLE(LTT__OPEN, LTTNG_UST_TP_ARGS, __VA_ARGS__), LTTNG_UST_TP_ARGS)

#define LTT_LTTNG_IF_TUPLE(yes, no, ...) \
	LTT__SECOND(LTT_LTTNG_TUPLE_PROBE __VA_ARGS__, LTT__BRANCH_2, ~)(yes, no, ~)
#define LTT_LTTNG_TUPLE_PROBE(...) ~, LTT__BRANCH_1

/* Private to LTTng, but programs' own macros pass lists on with it. */
#define LTTNG_UST__TP_PARAMS(...) __VA_ARGS__

#define LTT_LTTNG_SIGNATURE(args) LTT_LTTNG_FIRST args

/* These two lists are @none if there is no argument. */
#define LTT_LTTNG_PARAMETERS(args, none) \
	LTT_LTTNG_PAIRS(LTT_LTTNG_PARAMETER, none, LTT__ITEMS_OF args)
#define LTT_LTTNG_NAMES(args, none) LTT_LTTNG_PAIRS(LTT_LTTNG_NAME, none, LTT__ITEMS_OF args)

#define LTT_LTTNG_PARAMETER(type, name) type name __attribute__((__unused__))
#define LTT_LTTNG_NAME(type, name) name

#define LTT_LTTNG_FIRST(first, ...) first

/* clang-format off */
#define LTT_LTTNG_PAIRS(...) LTT_LTTNG_PAIRS_(__VA_ARGS__)
#define LTT_LTTNG_PAIRS_(f, none, ...)                                                       \
	LTT__JOIN(LTT_LTTNG_PAIRS_, LTT_LTTNG_23RD(__VA_ARGS__, BAD, BAD, 10, BAD, 9,        \
		BAD, 8, BAD, 7, BAD, 6, BAD, 5, BAD, 4, BAD, 3, BAD, 2, BAD, 1, 0, ))        \
	(f, none, __VA_ARGS__)
#define LTT_LTTNG_23RD(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, ...) w
/* clang-format on */

#define LTT_LTTNG_PAIRS_BAD(...) \
	_Pragma("GCC error \"TP_ARGS takes up to ten pairs of a type and a name\"") int
#define LTT_LTTNG_PAIRS_0(f, none, nothing) none
#define LTT_LTTNG_PAIRS_1(f, none, t, n) f(t, n)
#define LTT_LTTNG_PAIRS_2(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_1(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_3(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_2(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_4(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_3(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_5(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_4(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_6(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_5(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_7(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_6(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_8(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_7(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_9(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_8(f, none, __VA_ARGS__)
#define LTT_LTTNG_PAIRS_10(f, none, t, n, ...) f(t, n), LTT_LTTNG_PAIRS_9(f, none, __VA_ARGS__)

#endif /* LTT_LTTNG_ARGUMENTS_H */
