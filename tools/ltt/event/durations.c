// SPDX-License-Identifier: GPL-2.0
/* decades[d][n] counts the durations that are n * 10^d, once rounded down to three digits. */
#include "event/durations.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

#define BUCKETS 1000
#define EVEN_ROWS 12

struct bucket {
	unsigned int decade, digits;
	uint64_t scale; /* 10^@decade */
};

static struct bucket bucket_of(uint64_t ns)
{
	struct bucket bucket = { .scale = 1 };

	for (; ns >= BUCKETS; ns /= 10) {
		bucket.decade++;
		bucket.scale *= 10;
	}
	bucket.digits = ns;
	return bucket;
}

static uint64_t start_of(struct bucket bucket)
{
	return bucket.digits * bucket.scale;
}

static struct bucket bucket_after(struct bucket bucket)
{
	return bucket_of(start_of(bucket) + bucket.scale);
}

static uint64_t count_in(const struct durations *durations, struct bucket bucket)
{
	const uint64_t *decade = durations->decades[bucket.decade];

	return decade ? decade[bucket.digits] : 0;
}

void durations_add(struct durations *durations, uint64_t ns)
{
	struct bucket bucket;

	/* Only a damaged trace has longer ones. The histogram's last row must end within 64 bits. */
	ns = MIN(ns, INT64_MAX);
	bucket = bucket_of(ns);
	if (!durations->decades[bucket.decade])
		durations->decades[bucket.decade] = xcalloc(BUCKETS, sizeof(uint64_t));
	durations->decades[bucket.decade][bucket.digits]++;
	durations->min = durations->count ? MIN(durations->min, ns) : ns;
	durations->max = MAX(durations->max, ns);
	durations->total += ns;
	durations->count++;
}

void durations_free(struct durations *durations)
{
	for (size_t i = 0; i < DURATIONS_DECADES; i++)
		free(durations->decades[i]);
}

uint64_t durations_percentile(const struct durations *durations, unsigned int percent)
{
	uint64_t rank = (durations->count * percent + 99) / 100;
	struct bucket bucket = bucket_of(durations->min);

	for (; count_in(durations, bucket) < rank; bucket = bucket_after(bucket))
		rank -= count_in(durations, bucket);
	return MAX(start_of(bucket), durations->min);
}

/* The first of 1, 2, 5, 10, 20... above @ns. */
static uint64_t round_number_above(uint64_t ns)
{
	uint64_t scale = 1;

	while (ns / scale >= 10)
		scale *= 10;
	return scale * (ns < scale ? 1 : ns < 2 * scale ? 2 : ns < 5 * scale ? 5 : 10);
}

/* 0 for rows that grow. A row never splits a bucket. */
static uint64_t row_width(const struct durations *durations)
{
	if (durations->max / 10 > durations->min)
		return 0;
	return MAX(round_number_above((durations->max - durations->min) / EVEN_ROWS),
		   bucket_of(durations->max).scale);
}

void durations_histogram(const struct durations *durations, struct histogram *histogram)
{
	uint64_t width = row_width(durations);
	uint64_t from = width ? durations->min - durations->min % width : 0;

	histogram->num_rows = 0;
	while (durations->count && from <= durations->max) {
		struct histogram_row row = { from, width ? from + width : round_number_above(from),
					     0 };

		from = row.to;
		if (row.to <= durations->min)
			continue;
		for (struct bucket b = bucket_of(row.from); start_of(b) < row.to;
		     b = bucket_after(b))
			row.count += count_in(durations, b);
		histogram->rows[histogram->num_rows++] = row;
	}
}
