/* SPDX-License-Identifier: GPL-2.0 */
/* How the spans of each name changed from one run to another, and in which step. */
#ifndef LTT_COMPARISON_H
#define LTT_COMPARISON_H

#include "event/noise.h"
#include "event/profile.h"

enum run {
	RUN_BEFORE,
	RUN_AFTER,
	NUM_RUNS,
};

/* In the order in which they are shown */
enum outcome {
	OUTCOME_SLOWER,
	OUTCOME_MIXED, /* slower by one measure, and faster by another */
	OUTCOME_FASTER,
	OUTCOME_SAME,
	OUTCOME_TOO_FEW,
	OUTCOME_NEW,
	OUTCOME_GONE,
	NUM_OUTCOMES,
};

/**
 * struct share - a part of a span's time, on average, in each run
 * @name: of a step; NULL for the time in no step
 * @ns: for each span
 * @count: how often the step ran in each span
 */
struct share {
	const char *name;
	double ns[NUM_RUNS], count[NUM_RUNS];
};

/**
 * struct change - the spans of one name
 * @name: theirs
 * @runs: each is empty if that run had none
 * @outcome: the verdict
 * @is_measured: both runs have finished ones. The rest is known only then.
 * @mean: of their durations
 * @percent: by which each measure has grown; infinite if it was 0
 * @beyond_noise: likewise
 * @step: the part that moved furthest the way that the mean did
 * @has_state: both runs have the scheduler's events, and those tell something
 * @state: that did likewise
 * @in_state: the time in that
 */
struct change {
	const char *name;
	const struct span_profile *runs[NUM_RUNS];
	enum outcome outcome;
	bool is_measured;
	double mean[NUM_RUNS];
	double percent[NUM_MEASURES];
	bool beyond_noise[NUM_MEASURES];
	struct share step;
	bool has_state;
	enum thread_state state;
	double in_state[NUM_RUNS];
};

/* It borrows from the profiles. Free @changes, of which those that cost the most time come first. */
struct comparison {
	struct change *changes;
	size_t count, num_outcomes[NUM_OUTCOMES];
};

struct comparison comparison_make(const struct profile profiles[NUM_RUNS]);

static inline bool change_is_beyond_noise(const struct change *change)
{
	return change->outcome < OUTCOME_SAME;
}

/* "p50", "p99" or "mean" */
const char *measure_name(enum measure measure);
/* By how many percent @before has grown. */
double percent_of_growth(double before, double after);

#endif
