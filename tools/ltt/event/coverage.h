/* SPDX-License-Identifier: GPL-2.0 */
/* What one recording has seen: which of the scheduler's events, and when each CPU was blind. */
#ifndef LTT_COVERAGE_H
#define LTT_COVERAGE_H

#include "base/map.h"
#include "event/event.h"

/* How far the losses so far reach. Those that begin at @latest hide nothing before it. */
struct blindness {
	int64_t latest;
	int64_t until, until_without_latest;
};

struct coverage {
	uint32_t sched_events; /* as in struct source */
	int64_t now; /* the time of its last event */

	/* private: */
	struct blindness any_cpu;
	struct map cpus;
	struct loss *gaps;
	size_t num_gaps, next_gap;
};

void coverage_init(struct coverage *coverage, uint32_t sched_events);
void coverage_free(struct coverage *coverage);

/* For what was overwritten, which no entry tells of. They come first, in order of @time. */
void coverage_plan_gap(struct coverage *coverage, const struct loss *gap);
/* The other two come as the stream has them. */
void coverage_take_loss(struct coverage *coverage, const struct loss *loss);
void coverage_advance(struct coverage *coverage, int64_t now);

static inline bool coverage_records(const struct coverage *coverage, enum ltt_sched_event event)
{
	return coverage->sched_events & 1U << event;
}

/* Whether no event can be missing between @since and now: on any CPU, or on one. */
bool coverage_is_whole(const struct coverage *coverage, int64_t since);
bool coverage_is_whole_on(const struct coverage *coverage, int64_t cpu, int64_t since);

#endif
