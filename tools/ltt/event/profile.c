// SPDX-License-Identifier: GPL-2.0
#include "event/profile.h"

void profile_take_span(struct profile *profile, const struct span *span)
{
	struct span_profile *spans;

	if (span->kind->phantom)
		return;
	spans = map_obtain_string(&profile->spans, span->kind->name, sizeof(*spans));
	span_times_add(&spans->times, span);
	if (span->state != SPAN_FINISHED)
		return;
	batches_add(&spans->batches, span_duration(span));
	spans->sum += span_duration(span);
	for (size_t i = 0; i < span->num_steps; i++) {
		struct step_profile *step =
			map_obtain_string(&spans->steps, span->steps[i].kind->name, sizeof(*step));

		step->count += span->steps[i].count;
		step->total += span->steps[i].total;
	}
	spans->has_states = span->account;
	for (enum thread_state state = 0; span->account && state < NUM_STATES; state++)
		spans->states[state] += span->account->split.ns[state];
}

void profile_finish(struct profile *profile)
{
	struct span_profile *spans;

	map_for_each(spans, &profile->spans) {
		span_times_finish(&spans->times);
		batches_finish(&spans->batches);
	}
}

void profile_free(struct profile *profile)
{
	struct span_profile *spans;

	map_for_each(spans, &profile->spans) {
		map_clear(&spans->steps);
		batches_free(&spans->batches);
		durations_free(&spans->times.durations);
	}
	map_clear(&profile->spans);
}
