/* SPDX-License-Identifier: GPL-2.0 */
/* checkpatch-ignore: COMPLEX_MACRO (a list) */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER built
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "probes.h"

#if !defined(UST_PROBES_H) || defined(LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ)
#define UST_PROBES_H

#include <lttng/tracepoint.h>

#ifdef OTHER_SIGNATURE
#define NUMBER_ARGS LTTNG_UST_TP_ARGS(const char *, text, long, n)
#else
#define NUMBER_ARGS LTTNG_UST_TP_ARGS(long, n)
#endif

/* clang-format off */
LTTNG_UST_TRACEPOINT_EVENT(built, number, NUMBER_ARGS,
	LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(long, n, n)))

/* The call comes after the first field has been written, and before the last. */
LTTNG_UST_TRACEPOINT_EVENT(built, call, LTTNG_UST_TP_ARGS(const char *, text, void *, function),
	LTTNG_UST_TP_FIELDS(
		lttng_ust_field_string(before, text)
		lttng_ust_field_integer(int, result, ((int (*)(void))function)())
		lttng_ust_field_string(after, text)))

LTTNG_UST_TRACEPOINT_EVENT(built, sized, LTTNG_UST_TP_ARGS(const char *, text, long, length),
	LTTNG_UST_TP_FIELDS(
		lttng_ust_field_sequence_text(char, text, text, size_t, length)
		lttng_ust_field_integer(long, length, length)))

LTTNG_UST_TRACEPOINT_EVENT(built, narrow, LTTNG_UST_TP_ARGS(const char *, text, long, length),
	LTTNG_UST_TP_FIELDS(lttng_ust_field_sequence_text(char, text, text, uint8_t, length)))

LTTNG_UST_TRACEPOINT_EVENT(built, string, LTTNG_UST_TP_ARGS(const char *, text),
	LTTNG_UST_TP_FIELDS(lttng_ust_field_string(text, text)))
/* clang-format on */

#endif

#include <lttng/tracepoint-event.h>
