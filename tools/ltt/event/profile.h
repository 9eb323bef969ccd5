/* SPDX-License-Identifier: GPL-2.0 */
/* What a comparison needs of one run's spans, by their names. It outlasts the run's pipeline. */
#ifndef LTT_PROFILE_H
#define LTT_PROFILE_H

#include "event/batches.h"
#include "event/span_times.h"

struct step_profile {
	uint64_t count, total;
};

/**
 * struct span_profile - the spans of one name. map_key() gives that.
 * @times: theirs
 * @batches: the same durations again
 * @sum: of the durations, in which recursion counts at each level, as it does in the rest
 * @steps: a struct step_profile for each name
 * @has_states: they had accounts
 * @states: by those
 */
struct span_profile {
	struct span_times times;
	struct batches batches;
	double sum;
	struct map steps;
	bool has_states;
	double states[NUM_STATES];
};

/* Zeroed, it is empty. */
struct profile {
	struct map spans;
};

void profile_take_span(struct profile *profile, const struct span *span);
void profile_finish(struct profile *profile);
void profile_free(struct profile *profile);

#endif
