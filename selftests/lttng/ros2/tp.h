/* SPDX-License-Identifier: GPL-2.0 */
/* As in ROS 2: the provider is a macro, lists are empty, and "integers" are of any type. */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_ros2

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "ros2/tp.h"

#if !defined(ROS2_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define ROS2_TP_H

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT(TRACEPOINT_PROVIDER, spin, TP_ARGS(), TP_FIELDS())

TRACEPOINT_EVENT(TRACEPOINT_PROVIDER, publish,
	TP_ARGS(const void *, handle, const size_t, depth, const bool, local, const int64_t, period,
		const uint8_t *, gid),
	TP_FIELDS(
		ctf_integer_hex(const void *, handle, handle)
		ctf_integer(const void *, handle_in_decimal, handle)
		ctf_integer(const size_t, depth, depth)
		ctf_integer(const bool, local, local)
		ctf_integer(const int64_t, period, period)
		ctf_array(const uint8_t, gid, gid, 2)
		ctf_sequence_hex(const void *, handles, &handle, size_t, 1)))

#endif

#include <lttng/tracepoint-event.h>
