// SPDX-License-Identifier: GPL-2.0
#include "source/merge.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

void merge_add(struct merge *merge, struct source *source)
{
	merge->now = INT64_MIN;
	for (size_t i = 0; i < source->num_streams; i++) {
		source->streams[i]->rank = merge->num_streams;
		APPEND(merge->streams, merge->num_streams, source->streams[i]);
	}
}

void merge_free(struct merge *merge)
{
	free(merge->streams);
}

static inline bool is_before(const struct stream *a, const struct stream *b)
{
	return a->time < b->time || (a->time == b->time && a->rank < b->rank);
}

static inline void sift_down(struct merge *merge, size_t place)
{
	struct stream **heap = merge->streams, *stream = heap[place];

	for (size_t child; (child = 2 * place + 1) < merge->num_busy; place = child) {
		if (child + 1 < merge->num_busy && is_before(heap[child + 1], heap[child]))
			child++;
		if (!is_before(heap[child], stream))
			break;
		heap[place] = heap[child];
	}
	heap[place] = stream;
}

static void make_heap(struct merge *merge)
{
	for (size_t place = merge->num_busy / 2; place--;)
		sift_down(merge, place);
}

/* A live stream may tell of a loss only after later events of other CPUs have been taken. */
static inline void place_entry(const struct merge *merge, struct stream *stream, int64_t shift)
{
	struct entry *entry = &stream->entry;

	if (likely(entry->kind == ENTRY_EVENT)) {
		entry->event.time += shift;
		stream->time = entry->event.time;
		return;
	}
	entry->loss.time = MAX(entry->loss.time + shift, merge->now);
	entry->loss.until = MAX(entry->loss.until + shift, entry->loss.time);
	stream->time = entry->loss.time;
}

static inline bool advance(const struct merge *merge, struct stream *stream)
{
	if (!stream->next(stream))
		return false;
	place_entry(merge, stream, stream->source->shift);
	return true;
}

static void swap(struct merge *merge, size_t a, size_t b)
{
	struct stream *stream = merge->streams[a];

	merge->streams[a] = merge->streams[b];
	merge->streams[b] = stream;
}

static inline void replace_top(struct merge *merge)
{
	if (unlikely(!advance(merge, merge->streams[0])))
		swap(merge, 0, --merge->num_busy);
	sift_down(merge, 0);
	merge->top_taken = false;
}

void merge_refill(struct merge *merge)
{
	if (merge->top_taken)
		replace_top(merge);
	for (size_t i = merge->num_busy; i < merge->num_streams; i++) {
		if (advance(merge, merge->streams[i]))
			swap(merge, i, merge->num_busy++);
	}
	make_heap(merge);
}

void merge_shift(struct merge *merge, struct source *source, int64_t shift)
{
	source->shift = shift;
	for (size_t i = 0; i < merge->num_busy; i++) {
		if (merge->streams[i]->source == source)
			place_entry(merge, merge->streams[i], shift);
	}
	make_heap(merge);
}

struct stream *merge_next(struct merge *merge, int64_t limit)
{
	if (likely(merge->top_taken))
		replace_top(merge);
	if (!merge->num_busy || (merge->streams[0]->time >= limit && limit != INT64_MAX))
		return NULL;
	merge->top_taken = true;
	merge->now = merge->streams[0]->time;
	return merge->streams[0];
}
