/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The spans that name another as their parent, by parent_span_id. Unlike those that nest in a
 * thread, they may overlap each other and outlive it.
 */
#ifndef LTT_CHILDREN_H
#define LTT_CHILDREN_H

#include "event/span.h"

/* @child has just begun. */
void children_add(struct span *parent, struct span *child);

/*
 * For a span with ties that closes at @now, before span_close(). It becomes a step of its parent,
 * and its open children become its steps, with the time that they have had so far.
 */
void children_part(struct span *span, int64_t now);

/* The nearest of @span's open ancestors by parent_span_id that has its name, or NULL. */
struct span *children_namesake(const struct span *span);

#endif
