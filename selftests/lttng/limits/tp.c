// SPDX-License-Identifier: GPL-2.0
#define TRACEPOINT_CREATE_PROBES
#include "limits/tp.h"
