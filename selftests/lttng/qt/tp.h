/* SPDX-License-Identifier: GPL-2.0 */
/*
 * As in Qt: the path is given inside the guard, and C++ follows the end of the provider.
 * As in libcamera: an instance's argument is not of its class's type.
 */
/* clang-format off */
#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_qt

#ifndef QT_TP_H
struct request;
struct request_private;
#endif

#if !defined(QT_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define QT_TP_H

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "qt/tp.h"

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT_CLASS(like_qt, request, TP_ARGS(const request *, req),
	TP_FIELDS(ctf_integer(int, cookie, twice(req->cookie)) ctf_integer(flags, state, req->state)))
TRACEPOINT_EVENT_INSTANCE(like_qt, request, cancel, TP_ARGS(const request_private *, req))
TRACEPOINT_EVENT_INSTANCE(like_qt, request, queue, TP_ARGS(const request *, req))

#endif

#include <lttng/tracepoint-event.h>

#include "qt/request.h"
