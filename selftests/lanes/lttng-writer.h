/* SPDX-License-Identifier: GPL-2.0 */
/* clang-format off */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER writer

#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "lttng-writer.h"

#if !defined(LTTNG_WRITER_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define LTTNG_WRITER_H

#include <lttng/tracepoint.h>

LTTNG_UST_TRACEPOINT_EVENT(writer, number, LTTNG_UST_TP_ARGS(uint32_t, number),
	LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(uint32_t, number, number)))

LTTNG_UST_TRACEPOINT_EVENT(writer, text, LTTNG_UST_TP_ARGS(const char *, text, uint32_t, number),
	LTTNG_UST_TP_FIELDS(lttng_ust_field_string(text, text)
		lttng_ust_field_sequence(uint32_t, list, &number, uint32_t, 1)))

#endif

#include <lttng/tracepoint-event.h>
