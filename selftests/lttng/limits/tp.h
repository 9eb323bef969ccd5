/* SPDX-License-Identifier: GPL-2.0 */
/* For what LTTng leaves undefined, or cannot be compared on. */
/* checkpatch-ignore: COMPLEX_MACRO (a list) */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER limits

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "limits/tp.h"

#if !defined(LIMITS_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define LIMITS_TP_H

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT(limits, bytes, TP_ARGS(const char *, data, ssize_t, size),
	TP_FIELDS(ctf_sequence(uint8_t, data, data, size_t, size) ctf_string(after, "end")))

TRACEPOINT_EVENT(limits, text, TP_ARGS(const char *, s),
	TP_FIELDS(ctf_string(s, s) ctf_string(after, "end")))

/* LTTng-UST 2.13 has no blobs, garbles wide text, and drops an event with a long double. */
TRACEPOINT_EVENT(limits, wide, TP_ARGS(const uint16_t *, text, long double, x),
	TP_FIELDS(
		lttng_ust_field_fixed_length_blob(fixed, "\1\377", 2, "image/png")
		lttng_ust_field_variable_length_blob(variable, "\0ab", unsigned int, 3, NULL)
		lttng_ust_field_fixed_length_blob_nowrite(no1, text, 2, NULL)
		lttng_ust_field_variable_length_blob_nowrite(no2, text, size_t, 2, NULL)
		ctf_sequence_text(uint16_t, sequence, text, size_t, 3)
		ctf_array_text(uint16_t, array, text, 1)
		ctf_float(long double, x, x)))

/* More strings than the kernel takes pieces */
#define TEN_STRINGS(n, s) \
	ctf_string(n##0, s) ctf_string(n##1, s) ctf_string(n##2, s) ctf_string(n##3, s) \
	ctf_string(n##4, s) ctf_string(n##5, s) ctf_string(n##6, s) ctf_string(n##7, s) \
	ctf_string(n##8, s) ctf_string(n##9, s)

TRACEPOINT_EVENT(limits, many, TP_ARGS(const char *, s),
	TP_FIELDS(TEN_STRINGS(a, s) TEN_STRINGS(b, s) TEN_STRINGS(c, s) TEN_STRINGS(d, s)
		  TEN_STRINGS(e, s) TEN_STRINGS(f, s) TEN_STRINGS(g, s)))

#ifdef OTHER_BUILD
TRACEPOINT_EVENT(limits, number, TP_ARGS(const char *, n), TP_FIELDS(ctf_string(n, n)))
#else
TRACEPOINT_EVENT(limits, number, TP_ARGS(int, n, bool, odd),
	TP_FIELDS(ctf_integer(int, n, n) ctf_integer(bool, odd, odd)))
#endif

#endif

#include <lttng/tracepoint-event.h>
