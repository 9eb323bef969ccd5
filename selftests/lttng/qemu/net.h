/* SPDX-License-Identifier: GPL-2.0 */
/* As in QEMU: one of several headers for one provider. */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_qemu

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "qemu/net.h"

#if !defined(QEMU_NET_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define QEMU_NET_H

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT(like_qemu, net_receive, TP_ARGS(void *, queue, unsigned int, size),
	TP_FIELDS(ctf_integer_hex(void *, queue, queue) ctf_integer(unsigned int, size, size)))

#endif

#include <lttng/tracepoint-event.h>
