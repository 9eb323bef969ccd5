/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Gathers what happens inside each span, since only its end shows whether it was slow. A span's
 * rows then go to the span around it, so the work for one is bounded, however deep they nest.
 */
#ifndef LTT_REPORT_WATERFALL_H
#define LTT_REPORT_WATERFALL_H

#include "sink/report/rows.h"

/* Of each type */
#define WATERFALL_ROWS_MAX 200
#define WATERFALL_BRIEF_ROWS_MAX 50

/**
 * struct waterfall - a span, and what happened inside it
 * @number: as in struct row
 * @begin: of the span
 * @end: likewise, from waterfall_end()
 * @span: from waterfalls_close(), if it is kept
 * @split: likewise; NULL unless some trace has the scheduler's events
 * @rows: by their type
 * @is_brief: see waterfall_abridge()
 */
struct waterfall {
	uint64_t number;
	int64_t begin, end;
	struct span_copy *span;
	struct split *split;
	struct rows rows[NUM_ROW_TYPES];
	bool is_brief;

	/* private: */
	struct span *open; /* NULL once it is closed */
	unsigned int references;
	struct waterfall *parent; /* until this one's rows have gone there */
	size_t num_children; /* whose @parent it is */
};

/* Zeroed, it is empty. */
struct waterfalls {
	/* private: */
	uint64_t last_number;
	size_t num_rows; /* in those that are not complete */
};

/* The span's sink_state is then its waterfall. @around is as in struct sink, here and below. */
void waterfalls_open(struct waterfalls *all, struct span *span, const struct span *around);
void waterfalls_take_mark(struct waterfalls *all, const char *name, const struct event *event,
			  const struct span *around);
void waterfalls_take_stretch(struct waterfalls *all, const struct stretch *stretch,
			     const struct span *around);
/* For a span that is no longer open. waterfalls_close() must follow. */
struct waterfall *waterfall_end(const struct span *span);
/* Frees @waterfall, unless waterfall_get() has kept it. Steps that outlive it may still join it. */
void waterfalls_close(struct waterfalls *all, struct waterfall *waterfall);

/* Lets it keep fewer rows, once the span around it has had them all. */
void waterfall_abridge(struct waterfall *waterfall);

static inline struct waterfall *waterfall_get(struct waterfall *waterfall)
{
	waterfall->references++;
	return waterfall;
}

void waterfall_put(struct waterfall *waterfall);

#endif
