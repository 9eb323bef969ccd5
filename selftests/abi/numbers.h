/* SPDX-License-Identifier: GPL-2.0 */
/* Filling the smallest buffer with numbered events. */
#ifndef ABI_NUMBERS_H
#define ABI_NUMBERS_H

#include "harness.h"

/* The caller then writes on one CPU, to know which buffer fills. */
static inline int start_small(enum ltt_mode mode, uint32_t block_ms)
{
	struct ltt_start_args args = make_start_self(mode, LTT_BUFFER_MIN);

	pin_to_cpu(0);
	args.block_ms = block_ms;
	return start(args);
}

/* Writes the numbers from @first on, and returns how many were lost. */
static inline uint32_t write_numbers(uint32_t id, uint32_t first, uint32_t count)
{
	uint32_t lost = 0;

	for (uint32_t number = first; number < first + count; number++) {
		int err = write_number(id, number);

		must(!err || err == -ENOBUFS);
		lost += !!err;
	}
	return lost;
}

static bool has_numbers(const struct log *log, uint32_t first, uint32_t count)
{
	must_eq(count, log->count);
	for (uint32_t i = 0; i < count; i++)
		must_eq(first + i, event_word(&log->events[i], 0));
	return true;
}

#endif
