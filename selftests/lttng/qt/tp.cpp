// SPDX-License-Identifier: GPL-2.0
#define TRACEPOINT_CREATE_PROBES
#define TRACEPOINT_DEFINE
#include "qt/tp.h"
