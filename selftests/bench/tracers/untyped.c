// SPDX-License-Identifier: GPL-2.0
/* ltt_trace_generic(), by whichever way the library chooses. */
#include "facility.h"
#include "tracer.h"

static uint32_t fac_id;

void tracer_open(size_t size)
{
	fac_id = facility_register("bench", 0);
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	REPEAT(count, ltt_trace_generic(fac_id, 0, payload, size));
}
