// SPDX-License-Identifier: GPL-2.0
#include "event/children.h"

/* How far up ancestors are looked at, so that a long chain does not take quadratic time. */
#define ANCESTORS_MAX 64

void children_add(struct span *parent, struct span *child)
{
	struct span_ties *ties = span_tie(parent);

	if (!ties->children.top)
		ties->covered_since = child->begin;
	span_tie(child)->parent = parent;
	child->ties->in_line = !ties->children.top && child->begin > parent->begin;
	span_push(&ties->children, STACK_SIBLINGS, child);
}

/* The parent's time is in a step for as long as any child is open. */
static void leave_parent(struct span *child, int64_t now)
{
	struct span *parent = child->ties->parent;

	span_count_step(parent, child->kind, 1, (uint64_t)now - child->begin);
	span_pull(STACK_SIBLINGS, child);
	child->ties->parent = NULL;
	if (!parent->ties->children.top)
		parent->in_steps += (uint64_t)now - parent->ties->covered_since;
}

/* Ancestors that are still open when @span closes are certain to enclose it. */
static struct span_track choose_track(const struct span *span)
{
	for (int i = 0; i < ANCESTORS_MAX && span->ties->parent && span->ties->in_line; i++)
		span = span->ties->parent;
	return span->track;
}

/*
 * A child that outlives its parent is never that one's longest step. If each task starts the
 * next, the first would otherwise keep all the others in memory.
 */
void children_part(struct span *span, int64_t now)
{
	struct span *parent = span->ties->parent;

	while (span->ties->children.top)
		leave_parent(span->ties->children.top, now);
	if (!parent)
		return;
	if (span->way == PAIRED_BY_SPAN_ID)
		span->track = choose_track(span);
	leave_parent(span, now);
	span->end = now;
	if (span->state == SPAN_FINISHED)
		span_offer_longest(parent, span);
}

struct span *children_namesake(const struct span *span)
{
	struct span *ancestor = span->ties->parent;

	for (int i = 0; ancestor && i < ANCESTORS_MAX; i++, ancestor = ancestor->ties->parent) {
		if (ancestor->kind == span->kind)
			return ancestor;
	}
	return NULL;
}
