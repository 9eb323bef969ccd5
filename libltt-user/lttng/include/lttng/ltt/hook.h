/* SPDX-License-Identifier: MIT */
/*
 * A call site reaches its probe through a hook, because the two may be in
 * modules that are not linked with each other.
 */
#ifndef LTT_LTTNG_HOOK_H
#define LTT_LTTNG_HOOK_H

#include <lttng/ltt/runtime.h>

#define LTT_LTTNG_SYMBOL(kind, provider, name) LTT_LTTNG_SYMBOL_(kind, provider, name)
#define LTT_LTTNG_SYMBOL_(kind, provider, name) ltt_lttng_##kind##_##provider##___##name

#ifdef __cplusplus
#define LTT_LTTNG_EXTERN extern "C"
#else
#define LTT_LTTNG_EXTERN extern
#endif

#define LTT_LTTNG_EXPORT __attribute__((__visibility__("default")))
#define LTT_LTTNG_PRINTF(format, first) \
	LTT__UNHOOKED __attribute__((__format__(__printf__, format, first)))

/* A hook and a probe belong together if these are equal: provider, name and arguments. */
#define LTT_LTTNG_KEY(provider, name, args) \
	LTT__TEXT(provider) ":" LTT__TEXT(name) ":" LTT_LTTNG_SIGNATURE(args)

/* A probe's function takes a site, then the arguments, or a 0 if there is none. */
#define LTT_LTTNG_PROBE_PARAMETERS(args)  \
	const struct ltt_site *ltt__site, \
		LTT_LTTNG_PARAMETERS(args, LTT_LTTNG_PARAMETER(int, ltt__0))

LTT__INLINE long ltt_lttng_is_enabled(const struct ltt_lttng_hook *hook)
{
	return ltt_enable_test(__atomic_load_n(&hook->enable, __ATOMIC_RELAXED));
}

/* The acquire pairs with the release in ltt_lttng_bind(). */
#define LTT_LTTNG_DECLARE_HOOK(hook, call, type, args)                            \
	LTT_LTTNG_EXTERN struct ltt_lttng_hook hook LTT_LTTNG_HOOK_VISIBILITY;    \
	typedef void type(LTT_LTTNG_PROBE_PARAMETERS(args));                      \
	LTT__INLINE void call(LTT_LTTNG_PARAMETERS(args, void))                   \
	{                                                                         \
		const struct ltt_lttng_probe *ltt__probe =                        \
			__atomic_load_n(&hook.probe, __ATOMIC_ACQUIRE);           \
		if (ltt__probe)                                                   \
			((type *)ltt__probe->function)(ltt__probe->site,          \
						       LTT_LTTNG_NAMES(args, 0)); \
	}

/* A symbol that is defined beside each probe, for the linker to look for. */
#define LTT_LTTNG_DECLARE_ANCHOR(provider, name)                          \
	LTT_LTTNG_EXTERN char LTT_LTTNG_SYMBOL(probe_for, provider, name) \
		LTT_LTTNG_PROBE_VISIBILITY;

/* Until <lttng/ltt/define.h> says otherwise. */
#define LTT_LTTNG_DEFINE_HOOK(provider, name, args)

#endif /* LTT_LTTNG_HOOK_H */
