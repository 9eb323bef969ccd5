/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A span's name and fields, for a wait that points to it. A reference to the span itself
 * would keep its own waits alive, and through them the whole trace.
 */
#ifndef LTT_SPAN_TAG_H
#define LTT_SPAN_TAG_H

#include "event/event.h"

struct span_kind;

struct span_tag {
	const struct span_kind *kind;
	struct values fields; /* of the span's first event */

	/* private: */
	struct event_type *type;
	size_t references;
};

/* Has one reference. */
struct span_tag *span_tag_new(const struct span_kind *kind, struct event_type *type,
			      const struct values *fields);

/* These two take NULL as well. */
static inline struct span_tag *span_tag_get(struct span_tag *tag)
{
	if (tag)
		tag->references++;
	return tag;
}

void span_tag_put(struct span_tag *tag);

#endif
