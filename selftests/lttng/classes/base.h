/* SPDX-License-Identifier: GPL-2.0 */
/* A class for another provider to use. */
/* clang-format off */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER classes_base

#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "classes/base.h"

#if !defined(CLASSES_BASE_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define CLASSES_BASE_H

#include <lttng/tracepoint.h>

LTTNG_UST_TRACEPOINT_EVENT_CLASS(classes_base, pair, LTTNG_UST_TP_ARGS(int, n, const char *, s),
	LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(int, n, n) lttng_ust_field_string(s, s)))
LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(classes_base, pair, classes_base, own,
	LTTNG_UST_TP_ARGS(int, n, const char *, s))

#endif

#include <lttng/tracepoint-event.h>
