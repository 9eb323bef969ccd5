/* SPDX-License-Identifier: MIT */
/* What a tracepoint sees of the LTTng-UST back end. The rest is in <ltt/probes.h>. */
#ifndef LTT_INTERNAL_BRIDGE_H
#define LTT_INTERNAL_BRIDGE_H

#include <lttng/tracepoint-types.h>

#include <ltt/runtime.h>

#ifdef __cplusplus
extern "C" {
#define LTT__BRIDGE_INIT \
	{                \
	}
#else
#define LTT__BRIDGE_INIT  \
	{                 \
		{         \
			0 \
		}         \
	}
#endif

struct ltt_bridge {
	struct lttng_ust_tracepoint tracepoint;
};

LTT__INLINE long ltt__bridge_enabled(const struct ltt_bridge *bridge)
{
	return __builtin_expect(*(const volatile int *)&bridge->tracepoint.state != 0, 0);
}

LTT__HIDDEN void ltt__bridge_write(const struct ltt_site *site, const void *values);

/* Registers this module's sites. The name is for the linker's error message. */
LTT__HIDDEN void ltt_use_lttng_needs_a_file_that_includes_ltt_probes_h(void);

static LTT__CONSTRUCTOR void ltt__bridge_register(void)
{
	ltt_use_lttng_needs_a_file_that_includes_ltt_probes_h();
}

#ifdef __cplusplus
}
#endif

#endif /* LTT_INTERNAL_BRIDGE_H */
