/* SPDX-License-Identifier: MIT */
/*
 * The interface of lttng-ust(3), on ltt. A provider's header is read in three ways:
 *
 *   anywhere              declares a hook for each event            ltt/declare.h
 *   with ..._DEFINE       also defines the hooks                    ltt/define.h
 *   with ..._CREATE_PROBES  is read again, to make the probes       tracepoint-event.h
 *
 * Constructors then bind each hook to the probe of its name (ltt/bind.h).
 */
#pragma GCC system_header

#ifndef LTT_LTTNG_TRACEPOINT_H
#define LTT_LTTNG_TRACEPOINT_H

/* Programs count on getting these. */
#include <assert.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <syscall.h>
#include <unistd.h>
#ifdef _LGPL_SOURCE
#include <pthread.h>
#endif

#include <lttng/ltt/arguments.h>
#include <lttng/ltt/fields.h>
#include <lttng/ltt/hook.h>
#include <lttng/ltt/levels.h>
#include <lttng/ust-api-compat.h>
#include <lttng/ust-compiler.h>
#include <lttng/ust-config.h>
#include <lttng/ust-utils.h>
#include <lttng/ust-version.h>

#if defined(_LGPL_SOURCE) && defined(LTT_LTTNG_HAS_URCU)
#include <urcu/debug.h>
#include <urcu/list.h>
#include <urcu/tls-compat.h>
#endif

#define LTTNG_UST_TRACEPOINT_NAME_LEN_MAX 256

/* It keeps LTTng's tracepoints alive while a program exits. ltt's last that long anyway. */
LTT__INLINE void tracepoint_disable_destructors(void)
{
}

/* Names are expanded before they are pasted: a provider may be given as a macro. */
#define lttng_ust_tracepoint_enabled(provider, name) \
	ltt_lttng_is_enabled(&LTT_LTTNG_SYMBOL(hook, provider, name))

#define lttng_ust_do_tracepoint(provider, name, ...) \
	LTT_LTTNG_SYMBOL(call, provider, name)(__VA_ARGS__)

#define lttng_ust_tracepoint(provider, name, ...)                             \
	do {                                                                  \
		if (lttng_ust_tracepoint_enabled(provider, name))             \
			lttng_ust_do_tracepoint(provider, name, __VA_ARGS__); \
	} while (0)

/* What the four LTT_LTTNG_ON_ macros do depends on which reading this is. */
#define LTTNG_UST_TRACEPOINT_ENUM(provider, name, ...) \
	LTT_LTTNG_ON_ENUM(provider, name, __VA_ARGS__)
#define LTTNG_UST_TRACEPOINT_EVENT_CLASS(provider, name, args, ...) \
	LTT_LTTNG_ON_CLASS(provider, name, LTT_LTTNG_ARGS(args), __VA_ARGS__)
#define LTTNG_UST_TRACEPOINT_EVENT_INSTANCE(class_provider, class_name, provider, name, args) \
	LTT_LTTNG_ON_INSTANCE(class_provider, class_name, provider, name, LTT_LTTNG_ARGS(args))
#define LTTNG_UST_TRACEPOINT_LOGLEVEL(provider, name, level) \
	LTT_LTTNG_ON_LEVEL(provider, name, level)

#define LTTNG_UST_TRACEPOINT_EVENT(provider, name, args, ...)                 \
	LTT_LTTNG_ON_CLASS(provider, name, LTT_LTTNG_ARGS(args), __VA_ARGS__) \
	LTT_LTTNG_ON_INSTANCE(provider, name, provider, name, LTT_LTTNG_ARGS(args))

#define LTTNG_UST_TRACEPOINT_MODEL_EMF_URI(provider, name, uri)

#if LTTNG_UST_COMPAT_API(0)
#define LTT_LTTNG_API0
#include <lttng/ltt/api0.h>
#endif

#include <lttng/ltt/declare.h>

#endif /* LTT_LTTNG_TRACEPOINT_H */

/* Outside the guard, since a file may set these for some of its providers only. */
#undef LTT_LTTNG_HOOK_VISIBILITY
#ifdef LTTNG_UST_TRACEPOINT_HIDDEN_DEFINITION
#define LTT_LTTNG_HOOK_VISIBILITY LTT__HIDDEN
#else
#define LTT_LTTNG_HOOK_VISIBILITY LTT_LTTNG_EXPORT
#endif

#undef LTT_LTTNG_PROBE_VISIBILITY
#ifdef LTTNG_UST_TRACEPOINT_PROVIDER_HIDDEN_DEFINITION
#define LTT_LTTNG_PROBE_VISIBILITY LTT__HIDDEN
#else
#define LTT_LTTNG_PROBE_VISIBILITY LTT_LTTNG_EXPORT
#endif

#undef LTT_LTTNG_REQUIRE_PROBE
#define LTT_LTTNG_REQUIRE_PROBE(provider, name)

#if defined(LTTNG_UST_TRACEPOINT_DEFINE) || (defined(LTT_LTTNG_API0) && defined(TRACEPOINT_DEFINE))
#include <lttng/ltt/define.h>
#if !defined(LTTNG_UST_TRACEPOINT_PROBE_DYNAMIC_LINKAGE) && \
	!(defined(LTT_LTTNG_API0) && defined(TRACEPOINT_PROBE_DYNAMIC_LINKAGE))
#undef LTT_LTTNG_REQUIRE_PROBE
#define LTT_LTTNG_REQUIRE_PROBE LTT_LTTNG_USE_ANCHOR
#endif
#endif
