/* SPDX-License-Identifier: GPL-2.0 */
/* One piece of work: the spans and marks that have the same value in their field "flow". */
#ifndef LTT_FLOW_H
#define LTT_FLOW_H

#include "event/registry.h"

#define FLOW_STEPS_MAX 1000
/* As a step's @wait: it follows nothing that it could have waited for. */
#define FLOW_NO_WAIT UINT64_MAX
/* As a step's @end */
#define FLOW_UNFINISHED INT64_MAX

/**
 * struct flow_step - a span or a mark
 * @name: the span's or the event's. Equal ones are one pointer.
 * @process_name: as it was then; empty if unknown. Equal ones are one pointer.
 * @thread: in which it began
 * @begin: its time
 * @end: the same for a mark
 * @wait: before it; from flow_arrange(), as is @depth
 * @depth: how many steps enclose it
 * @arrival: its place among the steps as they were met
 * @is_mark: it is no span
 * @concurrent: as in struct span
 */
struct flow_step {
	const char *name, *process_name;
	const struct thread *thread;
	int64_t begin, end;
	uint64_t wait;
	uint16_t depth, arrival;
	bool is_mark, concurrent;
};

/**
 * struct flow - the steps with one value
 * @value: as its first step had it, with no name
 * @begin: of its first step
 * @end: of the one that finished last
 * @wait: the sum of its steps' waits, from flow_arrange()
 * @steps: the first that were met
 * @num_steps: how many
 * @num_omitted: further ones, which count only for @begin and @end
 * @unfinished: one of its spans has no end
 * @lossy: events were lost meanwhile, so it may lack steps
 */
struct flow {
	struct value value;
	int64_t begin, end;
	uint64_t wait;
	struct flow_step *steps;
	size_t num_steps;
	uint64_t num_omitted;
	bool unfinished, lossy;
};

static inline uint64_t flow_duration(const struct flow *flow)
{
	return (uint64_t)flow->end - flow->begin;
}

static inline uint64_t flow_step_duration(const struct flow_step *step)
{
	return (uint64_t)step->end - step->begin;
}

/* Whether two steps do the same thing in the same program. */
static inline bool flow_steps_are_alike(const struct flow_step *a, const struct flow_step *b)
{
	return a->name == b->name && a->process_name == b->process_name;
}

/* Puts the steps in order of time, and finds how they nest and how long each waited. */
void flow_arrange(struct flow *flow);

/* One block, with up to @max_steps of the steps. Free it. */
struct flow *flow_copy(const struct flow *flow, size_t max_steps);

#endif
