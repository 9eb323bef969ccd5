// SPDX-License-Identifier: GPL-2.0
#include "sink/report/latency.h"

#include <sys/param.h>

/* The kinds share these. */
#define ALL_PEAKS_MAX 4096

static uint64_t duration_of(const struct waterfall *waterfall)
{
	return (uint64_t)waterfall->end - waterfall->begin;
}

static void append(struct instances *list, struct waterfall *waterfall)
{
	list->items = xreallocarray(list->items, list->count + 1, sizeof(waterfall));
	list->items[list->count++] = waterfall_get(waterfall);
}

static void shorten(struct instances *list, size_t max)
{
	while (list->count > max)
		waterfall_put(list->items[--list->count]);
}

/* Returns whether it is among them. */
static bool offer_slowest(struct instances *list, struct waterfall *waterfall)
{
	size_t rank = list->count;

	while (rank && duration_of(waterfall) > duration_of(list->items[rank - 1]))
		rank--;
	if (rank == LATENCY_SLOWEST_MAX)
		return false;
	if (list->count == LATENCY_SLOWEST_MAX) {
		waterfall_abridge(list->items[list->count - 1]);
		shorten(list, list->count - 1);
	}
	append(list, waterfall);
	memmove(&list->items[rank + 1], &list->items[rank],
		(list->count - 1 - rank) * sizeof(waterfall));
	list->items[rank] = waterfall;
	return true;
}

static int slowest_first(const void *left, const void *right)
{
	const struct waterfall *const *a = left, *const *b = right;

	return ORDER(duration_of(*b), duration_of(*a)) ?: ORDER((*a)->number, (*b)->number);
}

static size_t peaks_max(size_t num_kinds)
{
	return MIN(ALL_PEAKS_MAX / num_kinds + 1, SERIES_COLUMNS_MAX);
}

/* Keeps one for each column. One that is in @slowest is needed only while it may leave that. */
static void prune_peaks(struct latency *latency, size_t max, bool is_last)
{
	struct instances *peaks = &latency->peaks;
	const size_t count = peaks->count;
	bool has_peak[SERIES_COLUMNS_MAX] = {};

	if (count)
		qsort(peaks->items, count, sizeof(*peaks->items), slowest_first);
	peaks->count = 0;
	for (size_t i = 0; i < count; i++) {
		struct waterfall *peak = peaks->items[i];
		const uint64_t index = series_index(&latency->series, peak->begin);

		if (!has_peak[index] && (peak->is_brief || !is_last))
			peaks->items[peaks->count++] = peak;
		else
			waterfall_put(peak);
		has_peak[index] = true;
	}
	shorten(peaks, max);
}

void latency_take(struct latency *latency, struct waterfall *waterfall, bool finished,
		  size_t num_kinds)
{
	if (!finished) {
		if (latency->unfinished.count < LATENCY_UNFINISHED_MAX)
			append(&latency->unfinished, waterfall);
		return;
	}
	if (!offer_slowest(&latency->slowest, waterfall))
		waterfall->is_brief = true;
	if (!series_add_duration(&latency->series, waterfall->begin, duration_of(waterfall)))
		return;
	append(&latency->peaks, waterfall);
	if (latency->peaks.count > 2 * peaks_max(num_kinds))
		prune_peaks(latency, peaks_max(num_kinds), false);
}

void latency_finish(struct latency *latency, size_t num_kinds)
{
	prune_peaks(latency, peaks_max(num_kinds), true);
}

static void free_instances(struct instances *list)
{
	shorten(list, 0);
	free(list->items);
}

void latency_free(struct latency *latency)
{
	free_instances(&latency->peaks);
	free_instances(&latency->unfinished);
	free_instances(&latency->slowest);
	series_free(&latency->series);
}
