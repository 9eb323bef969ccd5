/* SPDX-License-Identifier: GPL-2.0 */
/* Notices that the wall clock has been stepped, or that the machine has been suspended. */
#ifndef LTT_WALL_CLOCK_H
#define LTT_WALL_CLOCK_H

#include "raw/clock_step.h"

struct wall_clock {
	int fd; /* readable after a step; -1 if the kernel has no such timer */
	int64_t offset; /* from the trace's clock, since the last step */

	/* private: */
	int64_t skew; /* our CLOCK_MONOTONIC less the trace's: a time namespace has its own */
	int64_t checked; /* when @offset last held */
};

/* @offset is what the kernel has just given. */
void wall_clock_open(struct wall_clock *clock, int64_t offset);
void wall_clock_close(struct wall_clock *clock);

/* Whether there has been a step since the last call. */
bool wall_clock_check(struct wall_clock *clock, struct clock_step *step);

/* The latest step during a trace that no recorder follows. An older module knows of none. */
bool wall_clock_ask_trace(int trace, struct clock_step *step);

#endif
