// SPDX-License-Identifier: GPL-2.0
#include "event/comparison.h"

#include <math.h>
#include <sys/param.h>

/* How often two runs that are alike may be said to differ. All the tests share it (Bonferroni). */
#define FALSE_ALARM_RATE 0.01
/* Durations are kept to three digits, and nobody cares for less. */
#define PERCENT_MIN 1

const char *measure_name(enum measure measure)
{
	static const char *const names[] = {
		[MEASURE_P50] = "p50",
		[MEASURE_P99] = "p99",
		[MEASURE_MEAN] = "mean",
	};

	return names[measure];
}

double percent_of_growth(double before, double after)
{
	if (before == 0)
		return after == 0 ? 0 : INFINITY;
	return 100 * (after - before) / before;
}

static uint64_t count_of(const struct change *change, enum run run)
{
	return change->runs[run]->times.durations.count;
}

static void *find_name(const struct map *map, const char *name)
{
	return map_find(map, name, strlen(name) + 1);
}

/* How far @ns has moved in the direction in which the whole has. */
static double contribution(const struct change *change, const double ns[NUM_RUNS])
{
	const double growth = ns[RUN_AFTER] - ns[RUN_BEFORE];

	return change->mean[RUN_AFTER] < change->mean[RUN_BEFORE] ? -growth : growth;
}

static void consider_step(struct change *change, const char *name)
{
	struct share share = { .name = name };
	int order;

	for (enum run run = 0; run < NUM_RUNS; run++) {
		const struct step_profile *step = find_name(&change->runs[run]->steps, name);

		if (step) {
			share.ns[run] = (double)step->total / count_of(change, run);
			share.count[run] = (double)step->count / count_of(change, run);
		}
	}
	order = ORDER(contribution(change, share.ns), contribution(change, change->step.ns));
	if (order > 0 || (!order && change->step.name && strcmp(name, change->step.name) < 0))
		change->step = share;
}

static void find_step(struct change *change)
{
	const struct step_profile *step;

	for (enum run run = 0; run < NUM_RUNS; run++)
		change->step.ns[run] =
			(double)change->runs[run]->times.self / count_of(change, run);
	for (enum run run = 0; run < NUM_RUNS; run++) {
		map_for_each(step, &change->runs[run]->steps)
			consider_step(change, map_key(step));
	}
}

static void find_state(struct change *change)
{
	if (!change->runs[RUN_BEFORE]->has_states || !change->runs[RUN_AFTER]->has_states)
		return;
	for (enum thread_state state = 0; state < NUM_STATES; state++) {
		double ns[NUM_RUNS] = {};

		for (enum run run = 0; run < NUM_RUNS; run++)
			ns[run] = change->runs[run]->states[state] / count_of(change, run);
		if (contribution(change, ns) <= contribution(change, change->in_state))
			continue;
		change->has_state = state != STATE_UNKNOWN;
		change->state = state;
		memcpy(change->in_state, ns, sizeof(ns));
	}
}

static void measure(struct change *change)
{
	const struct span_times *before = &change->runs[RUN_BEFORE]->times;
	const struct span_times *after = &change->runs[RUN_AFTER]->times;

	change->is_measured = true;
	for (enum run run = 0; run < NUM_RUNS; run++)
		change->mean[run] = change->runs[run]->sum / count_of(change, run);
	change->percent[MEASURE_P50] = percent_of_growth(before->p50, after->p50);
	change->percent[MEASURE_P99] = percent_of_growth(before->p99, after->p99);
	change->percent[MEASURE_MEAN] =
		percent_of_growth(change->mean[RUN_BEFORE], change->mean[RUN_AFTER]);
	find_step(change);
	find_state(change);
}

static void add_change(struct comparison *comparison, const char *name,
		       const struct span_profile *before, const struct span_profile *after)
{
	static const struct span_profile none;
	struct change change = { .name = name, .runs = { before ?: &none, after ?: &none } };
	const uint64_t fewest = MIN(count_of(&change, RUN_BEFORE), count_of(&change, RUN_AFTER));

	if (!before || !after)
		change.outcome = before ? OUTCOME_GONE : OUTCOME_NEW;
	else
		change.outcome = fewest < NOISE_COUNT_MIN ? OUTCOME_TOO_FEW : OUTCOME_SAME;
	if (fewest)
		measure(&change);
	APPEND(comparison->changes, comparison->count, change);
}

static void judge(struct change *change, double chance_max)
{
	struct evidence evidence[NUM_MEASURES];
	bool slower = false, faster = false;

	noise_test(&change->runs[RUN_BEFORE]->batches, &change->runs[RUN_AFTER]->batches, evidence);
	for (enum measure i = 0; i < NUM_MEASURES; i++) {
		change->beyond_noise[i] = evidence[i].chance <= chance_max &&
					  change->percent[i] * evidence[i].direction >= PERCENT_MIN;
		slower |= change->beyond_noise[i] && evidence[i].direction > 0;
		faster |= change->beyond_noise[i] && evidence[i].direction < 0;
	}
	if (slower)
		change->outcome = faster ? OUTCOME_MIXED : OUTCOME_SLOWER;
	else if (faster)
		change->outcome = OUTCOME_FASTER;
}

static double weight_of(const struct change *change)
{
	if (change_is_beyond_noise(change))
		return fabs(change->mean[RUN_AFTER] - change->mean[RUN_BEFORE]) *
		       count_of(change, RUN_AFTER);
	return MAX(change->runs[RUN_BEFORE]->times.total, change->runs[RUN_AFTER]->times.total);
}

static int compare_changes(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	if (a->outcome != b->outcome)
		return ORDER(a->outcome, b->outcome);
	return ORDER(weight_of(b), weight_of(a)) ?: strcmp(a->name, b->name);
}

struct comparison comparison_make(const struct profile profiles[NUM_RUNS])
{
	const struct map *before = &profiles[RUN_BEFORE].spans, *after = &profiles[RUN_AFTER].spans;
	struct comparison comparison = {};
	const struct span_profile *spans;
	size_t num_tests = 0;

	map_for_each(spans, before)
		add_change(&comparison, map_key(spans), spans, find_name(after, map_key(spans)));
	map_for_each(spans, after) {
		if (!find_name(before, map_key(spans)))
			add_change(&comparison, map_key(spans), NULL, spans);
	}
	for (size_t i = 0; i < comparison.count; i++)
		num_tests += comparison.changes[i].outcome == OUTCOME_SAME ? NUM_MEASURES : 0;
	for (size_t i = 0; i < comparison.count; i++) {
		struct change *change = &comparison.changes[i];

		if (change->outcome == OUTCOME_SAME)
			judge(change, FALSE_ALARM_RATE / num_tests);
		comparison.num_outcomes[change->outcome]++;
	}
	if (comparison.count)
		qsort(comparison.changes, comparison.count, sizeof(struct change), compare_changes);
	return comparison;
}
