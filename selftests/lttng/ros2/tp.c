// SPDX-License-Identifier: GPL-2.0
/* A shared library with hidden symbols holds both the probes and the tracepoints. */
#define TRACEPOINT_CREATE_PROBES
#define TRACEPOINT_DEFINE
#include "ros2/node.h"
#include "ros2/tp.h"

#define TRACE(...) tracepoint(TRACEPOINT_PROVIDER, __VA_ARGS__)

void run_node(void)
{
	static const uint8_t gid[] = { 255, 1 };

	tracepoint(TRACEPOINT_PROVIDER, spin);
	TRACE(publish, (const void *)UINTPTR_MAX, 10, true, -5, gid);
}
