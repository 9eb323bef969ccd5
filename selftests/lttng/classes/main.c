// SPDX-License-Identifier: GPL-2.0
/* The probes are in an archive, and nothing here names them. */
#define LTTNG_UST_COMPAT_API_VERSION 1
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "classes/base.h"
#include "classes/derived.h"

#if defined(tracepoint) || defined(TP_ARGS) || defined(ctf_integer) || defined(TRACE_INFO)
#error "version 0 of the interface was not asked for"
#endif

/* LTTng has no probes yet at this point, so only ltt is asked for it. */
static __attribute__((constructor)) void before_main(void)
{
	if (getenv("TRACE_EARLY"))
		lttng_ust_tracepoint(classes_base, own, 0, "constructor");
}

int main(void)
{
	lttng_ust_tracepoint(classes_base, own, 1, "one");
	lttng_ust_tracepoint(classes_derived, borrowed, 2, "two");
	return 0;
}
