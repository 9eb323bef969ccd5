/* SPDX-License-Identifier: GPL-2.0 */
/*
 * As in tor: where the tracepoints are, the argument's type is incomplete, and the
 * names in fields and enums are undeclared. An event is named "free".
 */
/* clang-format off */
#include "tor/route.h"

#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER like_tor

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "tor/tp.h"

#if !defined(TOR_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define TOR_TP_H

#include <lttng/tracepoint.h>

TRACEPOINT_ENUM(like_tor, stage,
	TP_ENUM_VALUES(
		ctf_enum_value("<UNSET>", 0)
		ctf_enum_value("BUILDING", STAGE_BUILDING)
		ctf_enum_value("OPEN", STAGE_BUILDING | STAGE_READY)))

TRACEPOINT_EVENT_CLASS(like_tor, route_class, TP_ARGS(const struct route *, route),
	TP_FIELDS(
		ctf_integer(route_id, id, route->id)
		ctf_enum(like_tor, stage, int, new, route->stage)
		ctf_array_hex(char, digest, route->digest, DIGEST_SIZE)))
TRACEPOINT_EVENT_INSTANCE(like_tor, route_class, opened, TP_ARGS(const struct route *, route))
TRACEPOINT_EVENT_INSTANCE(like_tor, route_class, free, TP_ARGS(const struct route *, route))

#endif

#include <lttng/tracepoint-event.h>
