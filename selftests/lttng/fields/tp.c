// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>

static const char *in_words(int n)
{
	static char buffer[32];

	snprintf(buffer, sizeof(buffer), "number %d", n);
	return buffer;
}

#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "fields/tp.h"
