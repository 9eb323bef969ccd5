// SPDX-License-Identifier: GPL-2.0
#include "sink/report/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"

static noinline void bins_extend(struct bins *bins, uint32_t bin)
{
	const struct bins old = *bins;

	bins->first = old.count ? MIN(old.first, bin) : bin;
	bins->count = MAX(old.first + old.count, bin + 1) - bins->first;
	bins->counts = xcalloc(bins->count, sizeof(*bins->counts));
	if (old.count)
		memcpy(bins->counts + (old.first - bins->first), old.counts,
		       old.count * sizeof(*old.counts));
	free(old.counts);
}

static void bins_add(struct bins *bins, uint32_t bin, uint64_t count)
{
	if (unlikely(bin - bins->first >= bins->count))
		bins_extend(bins, bin);
	bins->counts[bin - bins->first] += count;
}

/* Weighing the two means, unlike summing the values, stays within the range of a double. */
static void column_add(struct column *column, uint64_t count, double min, double mean, double max)
{
	const double share = (double)count / (column->count + count);

	column->min = column->count && column->min < min ? column->min : min;
	column->max = column->count && column->max > max ? column->max : max;
	mean = column->mean * (1 - share) + mean * share;
	column->mean = MIN(MAX(mean, column->min), column->max);
	column->count += count;
}

static void column_absorb(struct column *column, const struct column *other)
{
	column_add(column, other->count, other->min, other->mean, other->max);
	for (uint32_t i = other->bins.count; i--;)
		bins_add(&column->bins, other->bins.first + i, other->bins.counts[i]);
	free(other->bins.counts);
}

static void widen(struct series *series)
{
	const size_t count = series->count;

	series->shift++;
	series->count = 0;
	for (size_t i = 0; i < count; i++) {
		struct column column = series->columns[i];

		column.index /= 2;
		if (series->count && series->columns[series->count - 1].index == column.index)
			column_absorb(&series->columns[series->count - 1], &column);
		else
			series->columns[series->count++] = column;
	}
}

void series_fit(struct series *series, int64_t time, size_t max_columns)
{
	while (series_index(series, time) >= max_columns)
		widen(series);
}

/* Values come nearly in order of time, so the search begins at the end. */
static struct column *obtain_column(struct series *series, int64_t time)
{
	struct column *column;
	uint64_t index;
	size_t place;

	series_fit(series, time, SERIES_COLUMNS_MAX);
	index = series_index(series, time);
	place = series->count;
	while (place && series->columns[place - 1].index > index)
		place--;
	if (likely(place && series->columns[place - 1].index == index))
		return &series->columns[place - 1];

	series->columns = xreallocarray(series->columns, series->count + 1, sizeof(*column));
	column = &series->columns[place];
	memmove(column + 1, column, (series->count++ - place) * sizeof(*column));
	*column = (struct column){ .index = index };
	return column;
}

void series_count(struct series *series, int64_t time)
{
	obtain_column(series, time)->count++;
}

void series_add(struct series *series, int64_t time, double value)
{
	column_add(obtain_column(series, time), 1, value, value, value);
}

bool series_add_duration(struct series *series, int64_t time, uint64_t ns)
{
	struct column *column = obtain_column(series, time);
	const double value = ns;
	const bool is_longest = !column->count || value > column->max;

	column_add(column, 1, value, value, value);
	bins_add(&column->bins, ns ? SERIES_BINS_PER_OCTAVE * log2(value) : 0, 1);
	return is_longest;
}

void series_free(struct series *series)
{
	for (size_t i = 0; i < series->count; i++)
		free(series->columns[i].bins.counts);
	free(series->columns);
}
