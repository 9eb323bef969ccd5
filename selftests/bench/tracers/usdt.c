// SPDX-License-Identifier: GPL-2.0
/* USDT probes. Their arguments are in registers, which a uprobe fetches most cheaply. */
#define STAP_SDT_ARG_CONSTRAINT r
#include <sys/sdt.h>

#include "tracer.h"

void tracer_open(size_t size)
{
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	if (size == 0)
		REPEAT(count, STAP_PROBE(bench, size0));
	else if (size == 16)
		REPEAT(count, STAP_PROBE2(bench, size16, count, size));
	else
		REPEAT(count, STAP_PROBE1(bench, size256, payload));
}
