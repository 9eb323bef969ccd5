/* SPDX-License-Identifier: GPL-2.0 */
/* What a waterfall shows of the inside of a span: the longest of any number of rows. */
#ifndef LTT_REPORT_ROWS_H
#define LTT_REPORT_ROWS_H

#include "event/states.h"
#include "sink/report/span_copy.h"

enum row_type {
	ROW_STEP, /* a span, at any depth */
	ROW_MARK, /* an event that is no half of a span */
	ROW_STRETCH,
	NUM_ROW_TYPES,
};

/**
 * struct row - a step, a mark or a stretch
 * @type: which
 * @begin: its time
 * @end: the same for a mark
 * @number: steps and marks are numbered from 1, in the order in which they began
 * @parent: the number of the span that is directly around such a row
 * @span: of a step
 * @mark: its name, and a tag that has its fields
 * @stretch: as in struct stretch
 */
struct row {
	enum row_type type;
	int64_t begin, end;
	uint64_t number, parent;
	union {
		struct span_copy *span;
		struct {
			const char *name;
			struct span_tag *tag;
		} mark;
		struct {
			const struct thread *thread;
			enum thread_state state;
			struct cause cause;
		} stretch;
	};
};

/* Rows of one type. Zeroed, it is empty. */
struct rows {
	struct row *items;
	size_t count;
	uint64_t num_omitted;

	/* private: */
	size_t capacity;
	uint64_t floor; /* the length of the longest that was omitted */
};

/* Takes references of its own. Keeps at least the @max longest rows, and at most twice as many. */
void rows_add(struct rows *rows, const struct row *row, size_t max);
void rows_merge(struct rows *rows, const struct rows *more, size_t max);

/* Puts the longest first, and of equal ones the earliest, so a step comes before its own. */
void rows_sort(struct rows *rows);
/* Keeps the @max longest. */
void rows_shorten(struct rows *rows, size_t max);
void rows_free(struct rows *rows);

#endif
