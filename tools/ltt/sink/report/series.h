/* SPDX-License-Identifier: GPL-2.0 */
/* Any number of values over time, in a bounded number of columns that widen as time goes on. */
#ifndef LTT_REPORT_SERIES_H
#define LTT_REPORT_SERIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SERIES_COLUMNS_MAX 160
/* Bin N counts the durations from 2^(N / 8) ns. Those of no length are in bin 0. */
#define SERIES_BINS_PER_OCTAVE 8

/* The counts of the bins from @first on. */
struct bins {
	uint64_t *counts;
	uint32_t first, count;
};

/* @bins is empty unless its values are durations. */
struct column {
	uint64_t index, count;
	double min, mean, max;
	struct bins bins;
};

/**
 * struct series - Set @start, and zero the rest.
 * @start: of column 0, which also takes any earlier time
 * @columns: only those with a value, in order
 * @count: how many
 * @shift: each is 2^@shift ns wide
 */
struct series {
	int64_t start;
	struct column *columns;
	size_t count;
	unsigned int shift;
};

/* For a series whose columns have only a count. */
void series_count(struct series *series, int64_t time);
/* @value is finite. */
void series_add(struct series *series, int64_t time, double value);
/* Returns whether it is longer than all the others in its column. */
bool series_add_duration(struct series *series, int64_t time, uint64_t ns);

static inline uint64_t series_index(const struct series *series, int64_t time)
{
	return time > series->start ? ((uint64_t)time - series->start) >> series->shift : 0;
}

/* Widens the columns until @max_columns of them, at least 2, reach beyond @time. */
void series_fit(struct series *series, int64_t time, size_t max_columns);
void series_free(struct series *series);

#endif
