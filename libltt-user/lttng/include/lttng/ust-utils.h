/* SPDX-License-Identifier: MIT */
/* LTTng-UST's small helpers for types, text and alignment. */
#ifndef LTT_LTTNG_UST_UTILS_H
#define LTT_LTTNG_UST_UTILS_H
#pragma GCC system_header

#include <stdio.h>
#include <stdlib.h>

#include <ltt/runtime.h>

#include <lttng/ltt/urcu.h>

#define lttng_ust_stringify(tokens) LTT__TEXT(tokens)
#define lttng_ust_build_bug_on(condition) ((void)sizeof(char[(condition) ? -1 : 1]))

/* The padding that brings @offset to a multiple of @alignment, which is a power of two */
#define lttng_ust_offset_align(offset, alignment) (((alignment) - (offset)) & ((alignment)-1))

#ifdef __cplusplus
#if __cplusplus >= 201103L
extern "C++" {
#include <type_traits>
}
#endif

#define lttng_ust_is_signed_type(type) (std::is_signed<type>::value)
#define lttng_ust_is_integer_type(type) (std::is_integral<type>::value)
#define lttng_ust_is_pointer_type(type) (std::is_pointer<type>::value)
#else
/* The classes of integers, enums and bools are the lowest, and that of pointers is next. */
#define LTT_LTTNG_CLASSIFY(type) __builtin_classify_type(*(__typeof__(type) *)0)

#define lttng_ust_is_integer_type(type) (LTT_LTTNG_CLASSIFY(type) < LTT_LTTNG_CLASSIFY(void *))
#define lttng_ust_is_pointer_type(type) (LTT_LTTNG_CLASSIFY(type) == LTT_LTTNG_CLASSIFY(void *))
#define lttng_ust_is_signed_type(type) \
	((__typeof__(__builtin_choose_expr(lttng_ust_is_pointer_type(type), 0UL, (type)0)))-1 < 1)
#endif

#endif /* LTT_LTTNG_UST_UTILS_H */
