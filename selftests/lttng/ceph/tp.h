/* SPDX-License-Identifier: GPL-2.0 */
/* As in Ceph: ten arguments, both spellings, and a macro that makes two fields. */
/* checkpatch-ignore: COMPLEX_MACRO (lists) */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_ceph

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "ceph/tp.h"

#if !defined(CEPH_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define CEPH_TP_H

#include <lttng/tracepoint.h>

#define optional_bytes(name, data, size) \
	ctf_integer(uint8_t, name##_is_null, !(data)) \
	lttng_ust_field_sequence(unsigned char, name, (data) ? (data) : "", size_t, (data) ? size : 0)

TRACEPOINT_EVENT(like_ceph, write,
	TP_ARGS(const char *, pool, const char *, data, size_t, size, uint64_t, offset, char, sync,
		int, f, long, g, double, h, char, i, unsigned short, j),
	TP_FIELDS(
		ctf_string(pool, pool)
		optional_bytes(data, data, size)
		lttng_ust_field_integer(uint64_t, offset, offset)
		ctf_integer(uint8_t, sync, sync)
		ctf_integer(long, sum, f + g + i + j)
		ctf_float(double, h, h)))

LTTNG_UST_TRACEPOINT_EVENT(like_ceph, done, LTTNG_UST_TP_ARGS(int, result),
	TP_FIELDS(ctf_integer(int, result, result)))

#endif

#include <lttng/tracepoint-event.h>
