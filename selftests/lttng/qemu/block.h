/* SPDX-License-Identifier: GPL-2.0 */
/* As in QEMU: one of several headers for one provider. */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_qemu

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "qemu/block.h"

#if !defined(QEMU_BLOCK_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define QEMU_BLOCK_H

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT(like_qemu, block_flush, TP_ARGS(void), TP_FIELDS())

#endif

#include <lttng/tracepoint-event.h>
