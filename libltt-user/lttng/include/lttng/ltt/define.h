/* SPDX-License-Identifier: MIT */
/* What a file with ..._DEFINE adds: the hooks. It needs no library but libc. */
#ifndef LTT_LTTNG_DEFINE_H
#define LTT_LTTNG_DEFINE_H

#include <lttng/ltt/bind.h>
#include <lttng/ltt/tables.h>

/* Weak, because from here on the file defines the hooks of every provider that it includes. */
#undef LTT_LTTNG_DEFINE_HOOK
#define LTT_LTTNG_DEFINE_HOOK(provider, name, args)                                  \
	struct ltt_lttng_hook LTT_LTTNG_SYMBOL(hook, provider, name)                 \
		__attribute__((__weak__)) = { "", LTT__NULL, LTT__NULL,              \
					      LTT_LTTNG_KEY(provider, name, args) }; \
	static struct ltt_lttng_hook *LTT_LTTNG_SYMBOL(hook_entry, provider, name)   \
		LTT_LTTNG_IN_TABLE("ltt_lttng_hooks") = &LTT_LTTNG_SYMBOL(hook, provider, name);

/* Makes the linker take the probes from an archive, keep their library, or complain. */
#define LTT_LTTNG_USE_ANCHOR(provider, name)                 \
	LTT_LTTNG_DECLARE_ANCHOR(provider, name)             \
	static char *LTT_LTTNG_SYMBOL(needs, provider, name) \
		LTT__RETAIN = &LTT_LTTNG_SYMBOL(probe_for, provider, name);

/* If this module has probes too, the library has done all this by now. */
static __attribute__((__constructor__(102))) void ltt_lttng_start_hooks(void)
{
	struct ltt_lttng_module *self = &ltt_lttng_module;

	__asm__(LTT_LTTNG_NOTE);
	if (self->hooks)
		return;
	self->hooks_end = __stop_ltt_lttng_hooks;
	__atomic_store_n(&self->hooks, &__start_ltt_lttng_hooks[0], __ATOMIC_RELEASE);
	ltt_lttng_visit_modules(self, ltt_lttng_bind);
}

#endif /* LTT_LTTNG_DEFINE_H */
