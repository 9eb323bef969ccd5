// SPDX-License-Identifier: GPL-2.0
#define TRACEPOINT_DEFINE
#define TRACEPOINT_CREATE_PROBES
#include "qemu/all.h"
