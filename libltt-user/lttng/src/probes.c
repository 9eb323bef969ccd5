// SPDX-License-Identifier: MIT
/* Starts and stops a module that has LTTng-style probes. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <lttng/ltt/bind.h>

static void bind_both_ways(const struct ltt_lttng_module *self,
			   const struct ltt_lttng_module *other)
{
	ltt_lttng_bind(self, other);
	if (other != self)
		ltt_lttng_bind(other, self);
}

int ltt_lttng_add_module(unsigned int abi, struct ltt_lttng_module *module,
			 const struct ltt_lttng_module *tables)
{
	int saved = errno;

	if (abi != LTT_LTTNG_ABI)
		return -EPROTO;
	if (module->probes_end || !tables->probes)
		return 0;

	qsort(tables->probes, tables->probes_end - tables->probes, sizeof(*tables->probes),
	      ltt_lttng_compare);
	module->probes_end = tables->probes_end;
	module->hooks_end = tables->hooks_end;
	/* These pair with the acquires in ltt_lttng_bind(). */
	__atomic_store_n(&module->probes, tables->probes, __ATOMIC_RELEASE);
	__atomic_store_n(&module->hooks, tables->hooks, __ATOMIC_RELEASE);
	ltt_lttng_visit_modules(module, bind_both_ways);
	errno = saved;
	return 0;
}

static void unbind(const struct ltt_lttng_module *provider, const struct ltt_lttng_module *user)
{
	struct ltt_lttng_hook *const *entry = __atomic_load_n(&user->hooks, __ATOMIC_ACQUIRE);

	/* Its own hooks stay bound: at exit, other modules' destructors may use them. */
	if (user == provider)
		return;
	for (; entry && entry < user->hooks_end; entry++) {
		struct ltt_lttng_hook *hook = *entry;

		if (hook->provider != provider)
			continue;
		__atomic_store_n(&hook->probe, NULL, __ATOMIC_RELAXED);
		/* The key's NUL, which unlike a "" of ours lasts as long as the hook does. */
		__atomic_store_n(&hook->enable, hook->key + strlen(hook->key), __ATOMIC_RELAXED);
		hook->provider = NULL;
	}
}

void ltt_lttng_remove_module(struct ltt_lttng_module *module)
{
	if (__atomic_exchange_n(&module->probes, NULL, __ATOMIC_RELAXED))
		ltt_lttng_visit_modules(module, unbind);
}
