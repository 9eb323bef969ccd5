/* SPDX-License-Identifier: GPL-2.0 */
/* The Trace Event JSON format, which Perfetto, speedscope and Chromium open. */
#ifndef LTT_TIMELINE_H
#define LTT_TIMELINE_H

#include <stdio.h>

#include "base/map.h"
#include "event/span.h"

/* Viewers tell processes, and threads, apart by number alone. */
struct timeline_ids {
	struct map taken;
	uint32_t num_invented;
};

/* Zero it, and call timeline_begin(). */
struct timeline {
	FILE *out;
	int64_t origin; /* the time that is shown as 0 */
	uint64_t num_records;
	struct map processes, threads;
	struct timeline_ids pids, tids;
};

void timeline_begin(struct timeline *timeline, FILE *out);
/* Names the processes and threads, and frees them. */
void timeline_end(struct timeline *timeline);

/* Every event comes here first, whether it becomes an instant or part of a span. */
void timeline_meet_writer(struct timeline *timeline, const struct entry *entry);

void timeline_add_instant(struct timeline *timeline, const struct entry *entry);
void timeline_add_loss(struct timeline *timeline, const struct loss *loss);
/* A span_handler, whose context is a struct timeline. The fields must be JSON. */
void timeline_add_span(struct span *span, void *context);

#endif
