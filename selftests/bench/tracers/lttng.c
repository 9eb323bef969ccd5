// SPDX-License-Identifier: GPL-2.0
/* Real LTTng-UST. It is also built with _LGPL_SOURCE, which inlines its RCU read section. */
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "lttng_provider.h"
#include "tracer.h"

void tracer_open(size_t size)
{
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	if (size == 0)
		REPEAT(count, lttng_ust_tracepoint(bench, size0));
	else if (size == 16)
		REPEAT(count, lttng_ust_tracepoint(bench, size16, count, size));
	else if (size == STRING_PAYLOAD)
		REPEAT(count,
		       lttng_ust_tracepoint(bench, string, count, size, (const char *)payload));
	else if (size == 256)
		REPEAT(count, lttng_ust_tracepoint(bench, size256, payload));
	else
		REPEAT(count, lttng_ust_tracepoint(bench, size4096, payload));
}
