// SPDX-License-Identifier: GPL-2.0
#include <lttng/ust-events.h>

#ifdef MAJOR
#undef LTTNG_UST_PROVIDER_MAJOR
#define LTTNG_UST_PROVIDER_MAJOR MAJOR
#endif

#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#include "probes.h"
