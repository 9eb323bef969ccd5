/* SPDX-License-Identifier: GPL-2.0 */
/* Probes in C++: references, scoped enums, and strings that are temporaries. */
/* clang-format off */
#include "cxx/item.h"

#undef TRACEPOINT_PROVIDER
#define TRACEPOINT_PROVIDER cxx

#undef TRACEPOINT_INCLUDE
#define TRACEPOINT_INCLUDE "cxx/tp.h"

#if !defined(CXX_TP_H) || defined(TRACEPOINT_HEADER_MULTI_READ)
#define CXX_TP_H

#include <lttng/tracepoint.h>

TRACEPOINT_EVENT(cxx, object, TP_ARGS(const shop::item &, item, shop::size, size),
	TP_FIELDS(
		ctf_string(name, item.name.c_str())
		ctf_integer(shop::size, size, size)
		ctf_integer(shop::sign, sign, shop::MINUS)))

TRACEPOINT_EVENT(cxx, temporary, TP_ARGS(const shop::item &, item),
	TP_FIELDS(ctf_string(label, item.label().c_str()) ctf_integer(int, after, 1)))

#endif

#include <lttng/tracepoint-event.h>
