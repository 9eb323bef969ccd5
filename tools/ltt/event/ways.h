/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What flows add up to, grouped by their way: which steps they took in which programs, in the
 * order in which each first came. A step that is repeated, or done in parallel, makes no new way.
 */
#ifndef LTT_WAYS_H
#define LTT_WAYS_H

#include "event/durations.h"
#include "event/flow.h"

#define WAYS_MAX 256
#define WAY_STAGES_MAX 32
/* Of each of the slowest flows */
#define WAY_LISTED_STEPS_MAX 100

struct times {
	struct durations durations;
	uint64_t total;
};

/**
 * struct stage - the steps of a way that are alike
 * @model: the first of them, but with the least @depth of any
 * @one_process: they all ran in the process of @model
 * @times: theirs, in the finished flows
 * @waits: before them
 */
struct stage {
	struct flow_step model;
	bool one_process;
	struct times times, waits;
};

/**
 * struct way - the flows that had the same stages
 * @index: from 0, in the order in which they were met
 * @stages: none for the way that stands for all those past the limit
 * @num_stages: how many
 * @times: of the finished flows
 * @waits: the sum in each of those
 * @num_unfinished: the other flows
 * @num_lossy: finished ones during which events were lost
 * @num_omitted: steps that no stage counts, as they were past a limit
 * @slowest: the slowest first
 * @num_slowest: how many
 */
struct way {
	size_t index;
	struct stage *stages;
	size_t num_stages;
	struct times times, waits;
	uint64_t num_unfinished, num_lossy, num_omitted;
	struct flow **slowest;
	size_t num_slowest;
};

/**
 * struct ways - Zeroed, it is empty.
 * @items: after ways_finish(), those with the most flows first
 * @count: how many
 * @num_other: flows whose way was past the limit
 * @num_omitted: the sum of the ways'
 */
struct ways {
	struct way **items;
	size_t count;
	uint64_t num_other, num_omitted;

	/* private: */
	struct map by_stages;
};

/* Each way keeps its @list_max slowest flows. */
void ways_take_flow(struct ways *ways, const struct flow *flow, size_t list_max);
void ways_finish(struct ways *ways);
void ways_free(struct ways *ways);

#endif
