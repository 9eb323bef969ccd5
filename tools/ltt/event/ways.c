// SPDX-License-Identifier: GPL-2.0
#include "event/ways.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

/* One flow's steps, sorted into stages. */
struct route {
	struct {
		const char *name, *process_name;
	} key[WAY_STAGES_MAX];
	const struct flow_step *models[WAY_STAGES_MAX];
	size_t num_stages;
	uint8_t stages[FLOW_STEPS_MAX]; /* for each step; WAY_STAGES_MAX if it has none */
};

static void find_route(struct route *route, const struct flow *flow)
{
	route->num_stages = 0;
	for (size_t i = 0; i < flow->num_steps; i++) {
		const struct flow_step *step = &flow->steps[i];
		size_t stage = 0;

		while (stage < route->num_stages &&
		       !flow_steps_are_alike(route->models[stage], step))
			stage++;
		route->stages[i] = stage;
		if (stage < route->num_stages || stage == WAY_STAGES_MAX)
			continue;
		route->key[stage].name = step->name;
		route->key[stage].process_name = step->process_name;
		route->models[route->num_stages++] = step;
	}
}

static struct way *obtain_way(struct ways *ways, const struct route *route)
{
	struct way *way =
		map_find(&ways->by_stages, route->key, route->num_stages * sizeof(*route->key));
	const size_t num_stages = ways->count < WAYS_MAX ? route->num_stages : 0;

	if (way)
		return way;
	way = map_obtain(&ways->by_stages, route->key, num_stages * sizeof(*route->key),
			 sizeof(*way));
	if (way->stages)
		return way;
	way->index = ways->count;
	way->num_stages = num_stages;
	way->stages = xcalloc(num_stages, sizeof(*way->stages));
	for (size_t i = 0; i < num_stages; i++)
		way->stages[i] = (struct stage){ .model = *route->models[i], .one_process = true };
	APPEND(ways->items, ways->count, way);
	return way;
}

static void times_add(struct times *times, uint64_t ns)
{
	durations_add(&times->durations, ns);
	times->total += ns;
}

static void take_step(struct stage *stage, const struct flow_step *step, bool is_finished)
{
	stage->model.depth = MIN(stage->model.depth, step->depth);
	stage->one_process &= step->thread->process == stage->model.thread->process;
	if (!is_finished)
		return;
	times_add(&stage->times, flow_step_duration(step));
	if (step->wait != FLOW_NO_WAIT)
		times_add(&stage->waits, step->wait);
}

static void offer_slowest(struct way *way, const struct flow *flow, size_t list_max)
{
	size_t rank = way->num_slowest;

	while (rank && flow_duration(flow) > flow_duration(way->slowest[rank - 1]))
		rank--;
	if (rank >= list_max)
		return;
	if (way->num_slowest == list_max)
		free(way->slowest[--way->num_slowest]);
	else
		way->slowest = xgrow(way->slowest, way->num_slowest, sizeof(flow));
	memmove(&way->slowest[rank + 1], &way->slowest[rank],
		(way->num_slowest++ - rank) * sizeof(flow));
	way->slowest[rank] = flow_copy(flow, WAY_LISTED_STEPS_MAX);
}

void ways_take_flow(struct ways *ways, const struct flow *flow, size_t list_max)
{
	uint64_t num_omitted = flow->num_omitted;
	struct route route;
	struct way *way;

	find_route(&route, flow);
	way = obtain_way(ways, &route);
	ways->num_other += !way->num_stages;
	for (size_t i = 0; way->num_stages && i < flow->num_steps; i++) {
		if (route.stages[i] == WAY_STAGES_MAX)
			num_omitted++;
		else
			take_step(&way->stages[route.stages[i]], &flow->steps[i],
				  !flow->unfinished);
	}
	way->num_omitted += num_omitted;
	ways->num_omitted += num_omitted;
	if (flow->unfinished) {
		way->num_unfinished++;
		return;
	}
	times_add(&way->times, flow_duration(flow));
	times_add(&way->waits, flow->wait);
	way->num_lossy += flow->lossy;
	offer_slowest(way, flow, list_max);
}

static void for_all_times(struct way *way, void (*visit)(struct durations *))
{
	visit(&way->times.durations);
	visit(&way->waits.durations);
	for (size_t i = 0; i < way->num_stages; i++) {
		visit(&way->stages[i].times.durations);
		visit(&way->stages[i].waits.durations);
	}
}

static uint64_t count_flows(const struct way *way)
{
	return way->times.durations.count + way->num_unfinished;
}

static int compare_ways(const void *left, const void *right)
{
	const struct way *const *a = left, *const *b = right;

	return ORDER(count_flows(*b), count_flows(*a)) ?: ORDER((*a)->index, (*b)->index);
}

void ways_finish(struct ways *ways)
{
	for (size_t i = 0; i < ways->count; i++)
		for_all_times(ways->items[i], durations_finish);
	if (ways->count)
		qsort(ways->items, ways->count, sizeof(*ways->items), compare_ways);
}

void ways_free(struct ways *ways)
{
	for (size_t i = 0; i < ways->count; i++) {
		struct way *way = ways->items[i];

		for_all_times(way, durations_free);
		for (size_t j = 0; j < way->num_slowest; j++)
			free(way->slowest[j]);
		free(way->slowest);
		free(way->stages);
	}
	free(ways->items);
	map_clear(&ways->by_stages);
}
