/* SPDX-License-Identifier: GPL-2.0 */
/* As in QEMU: the probes come from a header that repeats every event. */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_qemu

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "qemu/all.h"

#if !defined(QEMU_ALL_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define QEMU_ALL_H

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT(like_qemu, block_flush, TP_ARGS(void), TP_FIELDS())

TRACEPOINT_EVENT(like_qemu, net_receive, TP_ARGS(void *, queue, unsigned int, size),
	TP_FIELDS(ctf_integer_hex(void *, queue, queue) ctf_integer(unsigned int, size, size)))

#endif

#include <lttng/tracepoint-event.h>
