/* SPDX-License-Identifier: GPL-2.0 */
/* The streams of several sources as one, in order of time. */
#ifndef LTT_MERGE_H
#define LTT_MERGE_H

#include "source/source.h"

/* At equal times, streams come in the order in which they were added. Zeroed, it is empty. */
struct merge {
	/* The first @num_busy have an entry, and are a heap with the earliest at its top. */
	struct stream **streams;
	size_t num_streams, num_busy;
	bool top_taken;
	int64_t now; /* the time of the entry that was taken last */
};

void merge_add(struct merge *merge, struct source *source);
void merge_free(struct merge *merge);

/* Asks the streams that have no entry for one. That is all of them at first. */
void merge_refill(struct merge *merge);
/* Moves a source's times by @shift, before any entry has been taken. */
void merge_shift(struct merge *merge, struct source *source, int64_t shift);

/* The stream with the earliest entry, unless that is at @limit or later. NULL if there is none. */
struct stream *merge_next(struct merge *merge, int64_t limit);

/* Whether another stream has an entry at the time of the one that was just taken. */
static inline bool merge_has_tie(const struct merge *merge)
{
	return (merge->num_busy > 1 && merge->streams[1]->time == merge->now) ||
	       (merge->num_busy > 2 && merge->streams[2]->time == merge->now);
}

#endif
