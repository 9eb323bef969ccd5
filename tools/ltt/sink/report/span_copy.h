/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a waterfall shows of a closed span. A reference to the span itself would also keep its
 * account, and its longest step at every depth.
 */
#ifndef LTT_REPORT_SPAN_COPY_H
#define LTT_REPORT_SPAN_COPY_H

#include "event/span.h"

/* The members are as in struct span. @end_fields is empty unless it tells something new. */
struct span_copy {
	const struct span_kind *kind;
	enum span_state state;
	bool lossy, concurrent;
	const struct thread *thread;
	int64_t pid, tid;
	struct comm comm;
	struct event_type *first_type, *last_type;
	struct values fields, end_fields;
	uint64_t self;

	/* private: */
	size_t references;
};

/* Has one reference. */
struct span_copy *span_copy_new(const struct span *span);

static inline struct span_copy *span_copy_get(struct span_copy *copy)
{
	copy->references++;
	return copy;
}

/* Takes NULL too. */
void span_copy_put(struct span_copy *copy);

#endif
