// SPDX-License-Identifier: GPL-2.0
/*
 * Each test gives every duration a score, and compares the two runs' mean scores. The error of
 * that difference is estimated twice, and the less certain answer counts: as if all durations
 * were independent draws from one pool, and from how much each run's batches differ.
 */
#include "event/noise.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

/* The durations of both runs that share a bucket */
struct level {
	uint64_t from, count;
	double scores[NUM_MEASURES];
};

struct pool {
	struct level *levels;
	size_t num_levels;
	double count;
};

struct estimate {
	double count, mean;
	double variance; /* of @mean, by the batches */
};

static int compare_levels(const void *left, const void *right)
{
	const struct level *a = left, *b = right;

	return ORDER(a->from, b->from);
}

static void add_levels(struct pool *pool, const struct batches *batches)
{
	for (const struct durations *batch = batches->items;
	     batch != batches->items + batches->count; batch++) {
		struct bucket bucket;

		for (size_t i = 0; (bucket = durations_bucket(batch, i)).count; i++)
			APPEND(pool->levels, pool->num_levels,
			       ((struct level){ .from = bucket.from, .count = bucket.count }));
		pool->count += batch->count;
	}
}

static void merge_levels(struct pool *pool)
{
	struct level *last = pool->levels;

	qsort(pool->levels, pool->num_levels, sizeof(*last), compare_levels);
	for (size_t i = 1; i < pool->num_levels; i++) {
		if (pool->levels[i].from == last->from)
			last->count += pool->levels[i].count;
		else
			*++last = pool->levels[i];
	}
	pool->num_levels = last + 1 - pool->levels;
}

/* Where the p99 falls among equal durations, they share the part that lies above it. */
static void score_levels(struct pool *pool)
{
	double below = 0;

	for (struct level *level = pool->levels; level != pool->levels + pool->num_levels;
	     level++) {
		const double above_p99 = below + level->count - 0.99 * pool->count;

		level->scores[MEASURE_P50] = (below + level->count / 2.0) / pool->count;
		level->scores[MEASURE_P99] = fmin(fmax(above_p99 / level->count, 0), 1);
		level->scores[MEASURE_MEAN] = level->from;
		below += level->count;
	}
}

static double sum_scores(const struct pool *pool, const struct durations *batch,
			 enum measure measure)
{
	const struct level *level = pool->levels;
	struct bucket bucket;
	double sum = 0;

	for (size_t i = 0; (bucket = durations_bucket(batch, i)).count; i++) {
		while (level->from != bucket.from)
			level++;
		sum += bucket.count * level->scores[measure];
	}
	return sum;
}

static struct estimate estimate(const struct pool *pool, const struct batches *batches,
				enum measure measure)
{
	double sums[BATCHES_MAX], squares = 0;
	struct estimate result = {};

	for (size_t i = 0; i < batches->count; i++) {
		sums[i] = sum_scores(pool, &batches->items[i], measure);
		result.mean += sums[i];
		result.count += batches->items[i].count;
	}
	result.mean /= result.count;
	for (size_t i = 0; i < batches->count; i++)
		squares += pow(sums[i] - batches->items[i].count * result.mean, 2);
	result.variance = squares / pow(result.count, 2) * batches->count / (batches->count - 1);
	return result;
}

static double pooled_variance(const struct pool *pool, enum measure measure, double mean)
{
	double squares = 0;

	for (size_t i = 0; i < pool->num_levels; i++)
		squares += pool->levels[i].count * pow(pool->levels[i].scores[measure] - mean, 2);
	return squares / (pool->count - 1);
}

/* Wallace's approximation (1959) of the normal deviate that is as rare as Student's @t. */
static double normal_deviate(double t, double freedom)
{
	return sqrt(freedom * log1p(t * t / freedom)) * (8 * freedom + 1) / (8 * freedom + 3);
}

static struct evidence test(const struct pool *pool, const struct batches *before,
			    const struct batches *after, enum measure measure)
{
	const struct estimate a = estimate(pool, before, measure),
			      b = estimate(pool, after, measure);
	const double mean = (a.count * a.mean + b.count * b.mean) / pool->count;
	const double independent =
		pooled_variance(pool, measure, mean) * (1 / a.count + 1 / b.count);
	const double batched = a.variance + b.variance, difference = fabs(b.mean - a.mean);
	double deviate;

	if (pool->num_levels == 1 || independent <= 0)
		return (struct evidence){ .chance = 1 };
	deviate = difference / sqrt(independent);
	if (batched > 0) {
		/* The degrees of freedom are Welch's. */
		const double freedom = pow(batched, 2) / (pow(a.variance, 2) / (before->count - 1) +
							  pow(b.variance, 2) / (after->count - 1));

		deviate = fmin(deviate, normal_deviate(difference / sqrt(batched), freedom));
	}
	return (struct evidence){ erfc(deviate / M_SQRT2), ORDER(b.mean, a.mean) };
}

void noise_test(const struct batches *before, const struct batches *after,
		struct evidence evidence[NUM_MEASURES])
{
	struct pool pool = {};

	add_levels(&pool, before);
	add_levels(&pool, after);
	merge_levels(&pool);
	score_levels(&pool);
	for (enum measure measure = 0; measure < NUM_MEASURES; measure++)
		evidence[measure] = test(&pool, before, after, measure);
	free(pool.levels);
}
