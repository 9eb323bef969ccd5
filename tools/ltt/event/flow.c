// SPDX-License-Identifier: GPL-2.0
#include "event/flow.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

/* The steps that lie directly inside one span, or inside none. */
struct level {
	const struct flow_step *around;
	const struct flow_step *last; /* of those so far, the one that ends last */
};

static int compare_steps(const void *left, const void *right)
{
	const struct flow_step *a = left, *b = right;

	return ORDER(a->begin, b->begin) ?: ORDER(a->arrival, b->arrival);
}

/* Steps that are alike are parallel work however their times fall, unless they are recursion. */
static bool encloses(const struct flow_step *outer, const struct flow_step *step)
{
	const bool may_recurse = outer->thread == step->thread && !outer->concurrent;

	return step->begin < outer->end && step->end <= outer->end &&
	       (may_recurse || !flow_steps_are_alike(outer, step));
}

/*
 * A span that is around others may only be waiting for them, as a client does, and so hides no
 * wait between them. But between two steps in its own thread, it is at work.
 */
static uint64_t wait_before(const struct level *level, const struct flow_step *step)
{
	const struct flow_step *last = level->last;

	if (!last || (level->around && level->around->thread == step->thread &&
		      last->thread == step->thread))
		return FLOW_NO_WAIT;
	if (last->end <= step->begin)
		return (uint64_t)step->begin - last->end;
	return flow_steps_are_alike(last, step) ? FLOW_NO_WAIT : 0;
}

void flow_arrange(struct flow *flow)
{
	struct level levels[FLOW_STEPS_MAX + 1];
	struct level *level = levels;

	for (size_t i = 1; i < flow->num_steps; i++) {
		if (flow->steps[i].begin < flow->steps[i - 1].begin) {
			qsort(flow->steps, flow->num_steps, sizeof(*flow->steps), compare_steps);
			break;
		}
	}

	*level = (struct level){};
	for (size_t i = 0; i < flow->num_steps; i++) {
		struct flow_step *step = &flow->steps[i];

		while (level->around && !encloses(level->around, step))
			level--;
		step->depth = level - levels;
		step->wait = wait_before(level, step);
		if (step->wait != FLOW_NO_WAIT)
			flow->wait += step->wait;
		if (!level->last || step->end >= level->last->end)
			level->last = step;
		*++level = (struct level){ .around = step };
	}
}

struct flow *flow_copy(const struct flow *flow, size_t max_steps)
{
	const size_t count = MIN(flow->num_steps, max_steps), size = count * sizeof(*flow->steps);
	const size_t length = value_has_data(&flow->value) ? flow->value.length : 0;
	struct flow *copy = xmalloc(sizeof(*copy) + size + length);

	*copy = *flow;
	copy->steps = (struct flow_step *)(copy + 1);
	copy->num_steps = count;
	copy->num_omitted += flow->num_steps - count;
	if (count)
		memcpy(copy->steps, flow->steps, size);
	if (value_has_data(&flow->value))
		copy->value.data = memcpy(copy->steps + count, flow->value.data, length);
	return copy;
}
