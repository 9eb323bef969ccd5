/* SPDX-License-Identifier: GPL-2.0 */
/* Whether two runs' durations differ by more than chance would make them. */
#ifndef LTT_NOISE_H
#define LTT_NOISE_H

#include "event/batches.h"

/* With fewer durations on either side, not even two runs that do not overlap are proof. */
#define NOISE_COUNT_MIN 8

enum measure {
	MEASURE_P50, /* tested by ranks, as Mann and Whitney do */
	MEASURE_P99, /* by how many lie above the p99 of both runs together */
	MEASURE_MEAN,
	NUM_MEASURES,
};

/**
 * struct evidence - what one test finds
 * @chance: of so large a difference, either way, if the runs were alike
 * @direction: 1 if the second run was slower, -1 if it was faster; or 0
 */
struct evidence {
	double chance;
	int direction;
};

/* Both have been finished, and have at least NOISE_COUNT_MIN durations. */
void noise_test(const struct batches *before, const struct batches *after,
		struct evidence evidence[NUM_MEASURES]);

#endif
