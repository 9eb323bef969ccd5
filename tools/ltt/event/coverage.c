// SPDX-License-Identifier: GPL-2.0
#include "event/coverage.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

static const struct blindness none = { INT64_MIN, INT64_MIN, INT64_MIN };

void coverage_init(struct coverage *coverage, uint32_t sched_events)
{
	*coverage = (struct coverage){
		.sched_events = sched_events,
		.now = INT64_MIN,
		.any_cpu = none,
	};
}

void coverage_free(struct coverage *coverage)
{
	free(coverage->gaps);
	map_clear(&coverage->cpus);
}

void coverage_plan_gap(struct coverage *coverage, const struct loss *gap)
{
	APPEND(coverage->gaps, coverage->num_gaps, *gap);
}

static void blind(struct blindness *blindness, const struct loss *loss)
{
	if (loss->time > blindness->latest) {
		blindness->latest = loss->time;
		blindness->until_without_latest = blindness->until;
	}
	if (loss->time < blindness->latest)
		blindness->until_without_latest = MAX(blindness->until_without_latest, loss->until);
	blindness->until = MAX(blindness->until, loss->until);
}

void coverage_take_loss(struct coverage *coverage, const struct loss *loss)
{
	const size_t count = coverage->cpus.count;
	struct blindness *cpu =
		map_obtain(&coverage->cpus, &loss->cpu, sizeof(loss->cpu), sizeof(*cpu));

	if (coverage->cpus.count != count)
		*cpu = none;
	blind(cpu, loss);
	blind(&coverage->any_cpu, loss);
}

void coverage_advance(struct coverage *coverage, int64_t now)
{
	coverage->now = MAX(coverage->now, now);
	while (coverage->next_gap < coverage->num_gaps &&
	       coverage->gaps[coverage->next_gap].time < now)
		coverage_take_loss(coverage, &coverage->gaps[coverage->next_gap++]);
}

static bool hides(const struct blindness *blindness, int64_t since, int64_t now)
{
	return since <
	       (now > blindness->latest ? blindness->until : blindness->until_without_latest);
}

bool coverage_is_whole(const struct coverage *coverage, int64_t since)
{
	return !hides(&coverage->any_cpu, since, coverage->now);
}

bool coverage_is_whole_on(const struct coverage *coverage, int64_t cpu, int64_t since)
{
	const struct blindness *blindness;

	if (likely(coverage_is_whole(coverage, since)))
		return true;
	blindness = map_find(&coverage->cpus, &cpu, sizeof(cpu));
	return !blindness || !hides(blindness, since, coverage->now);
}
