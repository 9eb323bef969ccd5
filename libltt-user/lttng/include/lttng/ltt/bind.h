/* SPDX-License-Identifier: MIT */
/*
 * Binds hooks to probes. Whichever of the two modules starts later does it.
 *
 * The library compiles this for every module that has probes. It is a header for the
 * sake of a module that has only hooks: LTTng lets that link no library but libc.
 */
#ifndef LTT_LTTNG_BIND_H
#define LTT_LTTNG_BIND_H

#include <stdlib.h>

#include <lttng/ltt/modules.h>

/* For qsort() and bsearch(), on a table of probes. Spaces do not count: "char *" is "char*". */
static int ltt_lttng_compare(const void *left, const void *right)
{
	const char *a = (*(const struct ltt_lttng_probe *const *)left)->key;
	const char *b = (*(const struct ltt_lttng_probe *const *)right)->key;

	for (;; a++, b++) {
		a += *a == ' ';
		b += *b == ' ';
		if (!*a || *a != *b)
			return (unsigned char)*a - (unsigned char)*b;
	}
}

/* The two acquires pair with the releases by which constructors publish their tables. */
static void ltt_lttng_bind(const struct ltt_lttng_module *user,
			   const struct ltt_lttng_module *provider)
{
	const struct ltt_lttng_probe **probes =
		__atomic_load_n(&provider->probes, __ATOMIC_ACQUIRE);
	struct ltt_lttng_hook *const *entry = __atomic_load_n(&user->hooks, __ATOMIC_ACQUIRE);

	for (; probes && entry && entry < user->hooks_end; entry++) {
		struct ltt_lttng_hook *hook = *entry;
		const struct ltt_lttng_probe wanted = { hook->key, LTT__NULL, LTT__NULL };
		const struct ltt_lttng_probe *key = &wanted;
		const struct ltt_lttng_probe *const *found;

		if (hook->probe)
			continue;
		found = (const struct ltt_lttng_probe *const *)bsearch(
			&key, probes, provider->probes_end - probes, sizeof(*probes),
			ltt_lttng_compare);
		if (!found || !(*found)->site->fac_id)
			continue;
		hook->provider = provider;
		__atomic_store_n(&hook->probe, *found, __ATOMIC_RELEASE);
		__atomic_store_n(&hook->enable, (*found)->site->enable, __ATOMIC_RELEASE);
	}
}

#endif /* LTT_LTTNG_BIND_H */
