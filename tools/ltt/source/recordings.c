// SPDX-License-Identifier: GPL-2.0
#include "source/recordings.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

struct piece {
	struct source *source;
	size_t index;
	int64_t end;
};

/* A source that does not say which recording it comes from is one of its own. */
static int compare_recordings(const struct piece *a, const struct piece *b)
{
	const struct recording *first = &a->source->recording, *second = &b->source->recording;

	if (first->start != second->start)
		return ORDER(first->start, second->start);
	return first->start ? strcmp(first->hostname, second->hostname) : ORDER(a->index, b->index);
}

static int compare_pieces(const void *left, const void *right)
{
	const struct piece *a = left, *b = right;

	return compare_recordings(a, b) ?: ORDER(a->end, b->end);
}

/* What a snapshot lacks at its beginning is missing, unless the one before it has that. */
static void plan_gaps(struct coverage *coverage, const struct source *source, int64_t known_until)
{
	for (size_t i = 0; i < source->num_streams; i++) {
		const struct stream *stream = source->streams[i];
		struct loss gap = { .time = known_until, .cpu = stream->cpu };

		if (!__builtin_add_overflow(stream->begin, source->shift, &gap.until) &&
		    stream->begin && gap.until > gap.time)
			coverage_plan_gap(coverage, &gap);
	}
}

void recordings_find(struct recordings *recordings, struct source *const *sources, size_t count)
{
	struct sched_recording *recording = NULL;
	struct piece *pieces = NULL;
	size_t num_pieces = 0;

	for (size_t i = 0; i < count; i++) {
		if (sources[i]->sched_events)
			APPEND(pieces, num_pieces, ((struct piece){ sources[i], i, INT64_MIN }));
	}
	if (!num_pieces)
		return;
	for (size_t i = 0; num_pieces > 1 && i < num_pieces; i++)
		pieces[i].end = source_end_time(pieces[i].source);
	qsort(pieces, num_pieces, sizeof(*pieces), compare_pieces);

	recordings->items = xcalloc(num_pieces, sizeof(*recordings->items));
	for (size_t i = 0; i < num_pieces; i++) {
		const bool is_first = !i || compare_recordings(&pieces[i - 1], &pieces[i]);
		const struct source *source = pieces[i].source;
		struct sched_recording **slot =
			map_obtain(&recordings->by_source, &source, sizeof(source), sizeof(*slot));

		if (is_first) {
			recording = &recordings->items[recordings->count++];
			coverage_init(&recording->coverage, source->sched_events);
		}
		recording->coverage.sched_events &= source->sched_events;
		recording->num_sources++;
		plan_gaps(&recording->coverage, source, is_first ? INT64_MIN : pieces[i - 1].end);
		*slot = recording;
	}
	free(pieces);
}

void recordings_free(struct recordings *recordings)
{
	for (size_t i = 0; i < recordings->count; i++)
		coverage_free(&recordings->items[i].coverage);
	free(recordings->items);
	map_clear(&recordings->by_source);
}

struct sched_recording *recordings_of(const struct recordings *recordings,
				      const struct source *source)
{
	struct sched_recording **slot = map_find(&recordings->by_source, &source, sizeof(source));

	return slot ? *slot : NULL;
}
