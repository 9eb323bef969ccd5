// SPDX-License-Identifier: GPL-2.0
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#include "classes/base.h"
