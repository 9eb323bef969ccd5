// SPDX-License-Identifier: GPL-2.0
/* No tracer: what the loop itself costs. */
#include "tracer.h"

void tracer_open(size_t size)
{
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	REPEAT(count, (void)0);
}
