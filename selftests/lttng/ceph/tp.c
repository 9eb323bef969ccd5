// SPDX-License-Identifier: GPL-2.0
/* The probes are a library of their own, in C. */
#define TRACEPOINT_CREATE_PROBES
#include "ceph/tp.h"
