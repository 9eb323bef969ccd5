/* SPDX-License-Identifier: MIT */
/* LTTng-UST's names for the compiler's features. */
#ifndef LTT_LTTNG_UST_COMPILER_H
#define LTT_LTTNG_UST_COMPILER_H
#pragma GCC system_header

#include <assert.h>

#define lttng_ust_notrace __attribute__((__no_instrument_function__))

#ifdef __cplusplus
#define lttng_ust_static_assert(condition, message, name) static_assert(condition, message)
#else
#define lttng_ust_static_assert(condition, message, name) \
	__extension__ _Static_assert(condition, message)
#endif

#endif /* LTT_LTTNG_UST_COMPILER_H */
