/* SPDX-License-Identifier: GPL-2.0 */
/* Which open span an end belongs to, and which one a beginning names, by the values of fields. */
#ifndef LTT_MATCHING_H
#define LTT_MATCHING_H

#include "event/span_stacks.h"

/* Zeroed, it is empty. */
struct matching {
	struct span_stacks stacks;

	/* private: */
	struct map begun; /* each kind and process that has had a beginning with a span_id */
};

void matching_free(struct matching *matching);

/* These enter a span that has just begun. */
void matching_add_by_rule(struct matching *matching, struct span *span, const struct value *value);
void matching_add_by_span_id(struct matching *matching, struct span *span, const struct value *id);

/* These return NULL if no span fits. @kind is a base. */
struct span *matching_by_rule(struct matching *matching, const struct span_kind *kind,
			      const struct thread *thread, const struct value *value);
struct span *matching_by_span_id(struct matching *matching, const struct span_kind *kind,
				 const struct thread *thread, const struct value *id);
/* Among @latest, the top of a STACK_THREAD, and those below it. */
struct span *matching_by_id(struct matching *matching, struct span *latest, const struct value *id);
struct span *matching_parent(struct matching *matching, const struct thread *thread,
			     const struct value *id);

#endif
