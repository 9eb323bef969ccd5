// SPDX-License-Identifier: GPL-2.0
/* 16-byte events of two facilities in turn, so that none is like the one before it. */
#define LTT_USE_KERNEL
#include <ltt/trace.h>

#include "tracer.h"

LTT_EVENT(bench, odd, LTT_ARGS(uint64_t a, uint64_t b), ltt_u64(a, a), ltt_u64(b, b))
LTT_EVENT(bench2, even, LTT_ARGS(uint64_t a, uint64_t b), ltt_u64(a, a), ltt_u64(b, b))

void tracer_open(size_t size)
{
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	for (; count; count--) {
		if (count % 2)
			ltt_trace(bench, odd, count, size);
		else
			ltt_trace(bench2, even, count, size);
	}
}
