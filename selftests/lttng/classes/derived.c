// SPDX-License-Identifier: GPL-2.0
/* LTTng-UST 2.13.5 finds the class only if its probe is made in the same file. */
#ifdef WITH_REAL_LTTNG
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#endif
#include "classes/base.h"

#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#include "classes/derived.h"
