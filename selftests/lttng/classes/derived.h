/* SPDX-License-Identifier: GPL-2.0 */
/* An instance of a class whose probe is in another file. */
/* clang-format off */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER classes_derived

#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "classes/derived.h"

#if !defined(CLASSES_DERIVED_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define CLASSES_DERIVED_H

#include <lttng/tracepoint.h>

LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(classes_base, pair, classes_derived, borrowed,
	LTTNG_UST_TP_ARGS(int, n, const char *, s))
LTTNG_UST_TRACEPOINT_LOGLEVEL(classes_derived, borrowed, LTTNG_UST_TRACEPOINT_LOGLEVEL_INFO)

#endif

#include <lttng/tracepoint-event.h>
