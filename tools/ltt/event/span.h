/* SPDX-License-Identifier: GPL-2.0 */
/* The time from one event to another, and the spans that ran inside it. */
#ifndef LTT_SPAN_H
#define LTT_SPAN_H

#include <sys/queue.h>

#include "event/entry.h"

/* What the spans of one name have in common. */
struct span_kind {
	char *name;
	size_t index; /* from 0, in the order in which they were met */
	uint64_t num_unbegun; /* ends that had no beginning */

	/* From --span; both are NULL for NAME_begin and NAME_end. */
	char *begin, *end;
	char *field; /* which the two events share; NULL if they share a thread */
	bool met_begin, met_end;
	uint64_t num_without_field;
};

/* The spans of one kind that ran directly inside another span. */
struct step {
	const struct span_kind *kind;
	uint64_t count, total;
};

enum span_state {
	SPAN_OPEN,
	SPAN_FINISHED,
	SPAN_UNFINISHED, /* @end is where the trace ends */
	SPAN_GIVEN_UP, /* too many were open */
};

/* A span's place among the open ones that have something in common with it. */
struct span_link {
	struct span_stack *stack; /* NULL if it is in none */
	struct span *below, *above;
};

enum span_stack_type {
	STACK_PAIRING, /* of its kind, in its thread; or with its field's value, in its process */
	STACK_ELSEWHERE, /* of its kind and with its field's value, in any process */
	STACK_NESTING, /* in its thread */
	NUM_STACK_TYPES,
};

struct span {
	const struct span_kind *kind;
	enum span_state state;
	int64_t begin, end;
	bool nests; /* it lies wholly inside or outside each other span that nests in its thread */
	bool lossy; /* events were lost meanwhile, so its two may not belong together */

	/* Of the first event. */
	struct writer writer;
	int64_t pid, tid;
	char *comm; /* NULL if unknown */

	/* As text or JSON. @end_fields is NULL if there are none. */
	char *fields, *end_fields;

	struct step *steps; /* the longest total first, once it is no longer open */
	size_t num_steps;
	struct span *longest; /* of the spans directly inside; NULL if there was none */
	struct span *held; /* began with it, inside it, and goes to the handler after it */

	unsigned int references;
	struct span_link links[NUM_STACK_TYPES];

	TAILQ_ENTRY(span) by_age;
};

static inline uint64_t span_duration(const struct span *span)
{
	return (uint64_t)span->end - span->begin;
}

/* Has one reference, and takes over @fields. */
struct span *span_begin(const struct span_kind *kind, const struct entry *entry, char *fields);
void span_end(struct span *span, enum span_state state, int64_t time);
void span_add_step(struct span *span, struct span *inner);

struct span *span_get(struct span *span);
void span_put(struct span *span);

#endif
