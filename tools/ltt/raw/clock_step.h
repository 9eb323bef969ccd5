/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Steps of the wall clock during a trace. A trace has one offset from CLOCK_MONOTONIC to the
 * wall clock, so the times on one side of a step are off. A suspend is a step forward, since
 * CLOCK_MONOTONIC stands still in it.
 */
#ifndef LTT_CLOCK_STEP_H
#define LTT_CLOCK_STEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/clock.h"

/* A hidden file in a trace's folder, with a line of four numbers for each step. */
#define CLOCK_STEP_FILE ".ltt-clock"
/* Smaller steps count once they add up to this. */
#define CLOCK_STEP_MIN ((int64_t)NS_PER_MS)

struct clock_step {
	int64_t since, until; /* it came between these, by the trace's clock */
	int64_t before, after; /* the offset */
};

/* Zeroed, it is empty. */
struct clock_steps {
	struct clock_step *items;
	size_t count;
};

static inline bool clock_offsets_differ(int64_t a, int64_t b)
{
	return a - b >= CLOCK_STEP_MIN || b - a >= CLOCK_STEP_MIN;
}

/* Adds @step to the file in @folder. Returns 0 or an errno value. */
int clock_step_write(int folder, const struct clock_step *step);
/* Adds those of the trace in @path, which as a rule has none. */
void clock_steps_read(struct clock_steps *steps, const char *path);

#endif
