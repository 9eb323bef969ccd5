/* SPDX-License-Identifier: GPL-2.0 */
/* What LTTng's manual does not promise, but its headers accept. */
/* checkpatch-ignore: COMPLEX_MACRO (lists) */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_habits

#if !defined(HABITS_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define HABITS_TP_H

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "habits/tp.h"

#include <lttng/tracepoint.h>

#define PAIR int, a, int, b
#define PAIR_FIELDS ctf_integer(int, a, a) ctf_integer(int, b, b)
#define EVENT(name, args, fields) \
	TRACEPOINT_EVENT(like_habits, name, TP_ARGS(args), LTTNG_UST__TP_PARAMS(fields))

TRACEPOINT_EVENT(like_habits, bare, PAIR, PAIR_FIELDS)
TRACEPOINT_EVENT_INSTANCE(like_habits, bare, bare_instance, PAIR)
TRACEPOINT_EVENT(like_habits, nested, TP_ARGS(int, c, TP_ARGS(PAIR)),
	TP_FIELDS(TP_FIELDS(PAIR_FIELDS) ctf_integer(int, c, c)))
EVENT(wrapped, TP_ARGS(int, a, int, b), TP_FIELDS(PAIR_FIELDS))

TRACEPOINT_EVENT(like_habits, late, TP_ARGS(int, n),
	TP_FIELDS(ctf_integer(int, n, n) KNOWN_TO_PROBES(n) ctf_unused_nowrite(n)))

TRACEPOINT_EVENT(like_habits, granted, TP_ARGS(int, n),
	TP_FIELDS(
		ctf_integer(int, error, EDOM)
		ctf_integer(int, limit, INT_MAX)
		ctf_integer(int, digits, DBL_DIG)
		ctf_integer(int, same, !!pthread_equal(pthread_self(), pthread_self()))
		ctf_integer(long, rare, caa_unlikely(n))
		ctf_integer(int, least, caa_min(n, 3))
		ctf_integer(uint16_t, swapped, lttng_ust_bswap_16((uint16_t)n))
		ctf_integer(int, little, LTTNG_UST_BYTE_ORDER == LTTNG_UST_LITTLE_ENDIAN)
		ctf_integer(int, is_signed, lttng_ust_is_signed_type(short))
		ctf_integer(int, is_integer, lttng_ust_is_integer_type(bool))
		ctf_integer(int, is_pointer, lttng_ust_is_pointer_type(char *))
		ctf_integer(int, is_no_pointer, lttng_ust_is_pointer_type(long))
		ctf_integer(size_t, padding, lttng_ust_offset_align((size_t)n, (size_t)8))
		ctf_string(text, lttng_ust_stringify(LTTNG_UST_TRACEPOINT_NAME_LEN_MAX))
		lttng_ust_field_unused_nowrite(n)))

#endif

#ifdef TRACEPOINT_CREATE_PROBES
static int square(int n)
{
	return n * n;
}
#endif

#include <lttng/tracepoint-event.h>
