/* SPDX-License-Identifier: GPL-2.0 */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER bench
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "hundred_lttng.h"

#if !defined(BENCH_HUNDRED_LTTNG_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define BENCH_HUNDRED_LTTNG_H

#include <lttng/tracepoint.h>

#include "hundred.h"

/* clang-format off */
#define DECLARE(name)                                                                     \
	LTTNG_UST_TRACEPOINT_EVENT(bench, name, LTTNG_UST_TP_ARGS(uint64_t, a, uint64_t, b), \
		LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(uint64_t, a, a)               \
				    lttng_ust_field_integer(uint64_t, b, b)))
/* clang-format on */
HUNDRED(DECLARE)

#endif

#include <lttng/tracepoint-event.h>
