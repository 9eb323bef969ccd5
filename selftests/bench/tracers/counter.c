// SPDX-License-Identifier: GPL-2.0
/* The floor for a lane: reading the CPU's counter. */
#include "clock.h"
#include "tracer.h"

void tracer_open(size_t size)
{
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	REPEAT(count, counter_read());
}
