/* SPDX-License-Identifier: GPL-2.0 */
/* Spans of one thread that do not simply nest: recursion, and ends that come out of order. */
#ifndef LTT_NESTING_H
#define LTT_NESTING_H

#include "event/span.h"

/* The open span of the same name in its thread that @span lies inside, or NULL. */
static inline struct span *nesting_namesake(struct span *span)
{
	struct span *below;

	if (span->concurrent || span->way != PAIRED_IN_THREAD)
		return NULL;
	below = span->links[STACK_THREAD].below;
	if (below && below->kind != span->kind)
		below = span->ties ? span_link(span, STACK_NAMESAKES)->below : NULL;
	return below && !below->concurrent ? below : NULL;
}

/* @span, which nests, is about to end before later ones. @by_id if its id has chosen it. */
void nesting_cross(struct span *span, bool by_id);
/* @span has turned out to take turns with others of its kind. */
void nesting_leave(struct span *span);
/* @span is about to end inside another of its kind, with nothing to prove that it is the one. */
void nesting_check_recursion(const struct span *span);

#endif
