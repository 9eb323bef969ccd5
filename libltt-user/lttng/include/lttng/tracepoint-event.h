/* SPDX-License-Identifier: MIT */
/*
 * Ends a provider's header. Under ..._CREATE_PROBES it reads that header four
 * more times: for what follows this file in it, for the classes, for the levels, and
 * for the events, which come before their levels. Only here are the fields' types and
 * expressions compiled.
 */
#pragma GCC system_header

#include <lttng/tracepoint.h>

#ifndef LTT_LTTNG_REREADING

#if defined(LTTNG_UST_TRACEPOINT_CREATE_PROBES) || \
	(defined(LTT_LTTNG_API0) && defined(TRACEPOINT_CREATE_PROBES))

#include <lttng/ltt/probe.h>

/* A header that gives its path inside its guard does not give it again. */
#if defined(LTT_LTTNG_PATH_SAVED) && !defined(LTTNG_UST_TRACEPOINT_INCLUDE) &&         \
	!defined(TRACEPOINT_INCLUDE) && !defined(LTTNG_UST_TRACEPOINT_INCLUDE_FILE) && \
	!defined(TRACEPOINT_INCLUDE_FILE)
#pragma pop_macro("LTTNG_UST_TRACEPOINT_INCLUDE")
#pragma pop_macro("TRACEPOINT_INCLUDE")
#endif

#if defined(LTTNG_UST_TRACEPOINT_INCLUDE)
#define LTT_LTTNG_REREADING LTTNG_UST_TRACEPOINT_INCLUDE
#elif defined(TRACEPOINT_INCLUDE)
#define LTT_LTTNG_REREADING TRACEPOINT_INCLUDE
#elif defined(LTTNG_UST_TRACEPOINT_INCLUDE_FILE)
#define LTT_LTTNG_REREADING LTT__TEXT(LTTNG_UST_TRACEPOINT_INCLUDE_FILE)
#elif defined(TRACEPOINT_INCLUDE_FILE)
#define LTT_LTTNG_REREADING LTT__TEXT(TRACEPOINT_INCLUDE_FILE)
#else
#error "The provider's header must define LTTNG_UST_TRACEPOINT_INCLUDE as its own path"
#endif

#define LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ
#define TRACEPOINT_HEADER_MULTI_READ

/* As with LTTng, what a header keeps for the probes' file is compiled only once. */
#pragma push_macro("LTTNG_UST_TRACEPOINT_CREATE_PROBES")
#pragma push_macro("TRACEPOINT_CREATE_PROBES")
#undef LTTNG_UST_TRACEPOINT_CREATE_PROBES
#undef TRACEPOINT_CREATE_PROBES

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"

#include <lttng/ltt/forget.h>
#define LTT_LTTNG_ON_ENUM(...)
#define LTT_LTTNG_ON_CLASS(...)
#define LTT_LTTNG_ON_INSTANCE(...)
#define LTT_LTTNG_ON_LEVEL(...)
#include LTT_LTTNG_REREADING

#include <lttng/ltt/forget.h>
#define LTT_LTTNG_ON_ENUM LTT_LTTNG_LABELS
#define LTT_LTTNG_ON_CLASS LTT_LTTNG_CLASS
#define LTT_LTTNG_ON_INSTANCE LTT_LTTNG_PREPARE_INSTANCE
#define LTT_LTTNG_ON_LEVEL(...)
#include LTT_LTTNG_REREADING

/* Never called. It is a scope, in which what the provider says hides the defaults. */
static __attribute__((__used__)) void LTT__JOIN(ltt_lttng_provider_, __COUNTER__)(void)
{
#include <lttng/ltt/forget.h>
#define LTT_LTTNG_ON_ENUM(...)
#define LTT_LTTNG_ON_CLASS LTT_LTTNG_OWN_CLASS
#define LTT_LTTNG_ON_INSTANCE(...)
#define LTT_LTTNG_ON_LEVEL LTT_LTTNG_LEVEL
#include LTT_LTTNG_REREADING

#include <lttng/ltt/forget.h>
#define LTT_LTTNG_ON_ENUM(...)
#define LTT_LTTNG_ON_CLASS(...)
#define LTT_LTTNG_ON_INSTANCE LTT_LTTNG_INSTANCE
#define LTT_LTTNG_ON_LEVEL(...)
#include LTT_LTTNG_REREADING
}

#pragma GCC diagnostic pop
#pragma pop_macro("TRACEPOINT_CREATE_PROBES")
#pragma pop_macro("LTTNG_UST_TRACEPOINT_CREATE_PROBES")

#undef TRACEPOINT_HEADER_MULTI_READ
#undef LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ
#undef LTT_LTTNG_REREADING
#include <lttng/ltt/declare.h>

#elif defined(LTTNG_UST_TRACEPOINT_INCLUDE) || defined(TRACEPOINT_INCLUDE)

#define LTT_LTTNG_PATH_SAVED
#pragma push_macro("LTTNG_UST_TRACEPOINT_INCLUDE")
#pragma push_macro("TRACEPOINT_INCLUDE")

#endif /* CREATE_PROBES */

/* The next provider may give its path in a spelling that these would win over. */
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#undef TRACEPOINT_INCLUDE
#undef LTTNG_UST_TRACEPOINT_INCLUDE_FILE
#undef TRACEPOINT_INCLUDE_FILE

#endif /* LTT_LTTNG_REREADING */
