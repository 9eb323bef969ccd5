/* SPDX-License-Identifier: GPL-2.0 */
/* The time from one event to another, and the spans that ran inside it. */
#ifndef LTT_SPAN_H
#define LTT_SPAN_H

#include <sys/queue.h>

#include "event/ledger.h"
#include "event/registry.h"

/**
 * struct span_kind - what the spans of one name have in common
 * @name: "http:request", or "queue:put..queue:take" for a pair of other names
 * @index: from 0, in the order in which they were met
 * @facility_length: of @name's start, which is the facility of its first event
 * @num_unbegun: ends that had no beginning
 * @phantom: its events only look like a span's, as X_end does beside X_start.
 *	This is known once the trace has ended.
 * @begin: from --span; NULL for NAME_begin and NAME_end
 * @end: likewise
 * @field: which the two events share; NULL if they share a thread
 * @met_begin: the trace had its first event
 * @met_end: and its second
 * @num_without_field: events that lacked @field
 */
struct span_kind {
	char *name;
	size_t index;
	size_t facility_length;
	uint64_t num_unbegun;
	bool phantom;

	char *begin, *end;
	char *field;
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

/* The latest of the open spans that have something in common. */
struct span_stack {
	struct span *top;
};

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

/* One of a span's two events. */
struct span_half {
	struct event_type *type; /* NULL if there is none */
	struct values fields;
};

struct span {
	const struct span_kind *kind;
	enum span_state state;
	bool nests; /* it lies wholly inside or outside each other span that nests in its thread */
	bool lossy; /* events were lost meanwhile, so its two may not belong together */
	int64_t begin, end;

	/* Of the first event */
	const struct thread *thread;
	int64_t pid, tid;
	struct comm comm; /* empty if unknown */

	struct span_half first, last;

	struct step *steps; /* the longest total first, once it is no longer open */
	size_t num_steps;
	uint64_t in_steps; /* the sum of their totals */
	uint64_t in_recursion; /* the time in finished spans of its own kind inside it */
	struct span *longest; /* of the spans directly inside; NULL if there was none */
	struct account *account; /* NULL unless some trace has the scheduler's events */

	/* private: */
	unsigned int references;
	size_t size; /* with the first event's fields, which follow it */
	struct step first_step; /* @steps, while there is only one */
	struct map *step_indexes; /* by kind, once there are too many to search */
	struct span_tag *tag;
	struct span *held; /* began with it, inside it, and goes to the handler after it */
	struct span_link links[NUM_STACK_TYPES];

	TAILQ_ENTRY(span) by_age;
};

static inline uint64_t span_duration(const struct span *span)
{
	return (uint64_t)span->end - span->begin;
}

/* The part of its time that it spent in no step. */
static inline uint64_t span_self_time(const struct span *span)
{
	return span_duration(span) - span->in_steps;
}

/* Has one reference. */
struct span *span_begin(const struct span_kind *kind, const struct event *event,
			const struct thread *thread);
void span_keep_end(struct span *span, const struct event *event);
void span_close(struct span *span, enum span_state state, int64_t time);

void span_add_step(struct span *span, struct span *inner);
/* Makes the steps that @inner has had so far @span's too. */
void span_adopt_steps(struct span *span, const struct span *inner);

/* It lasts as long as the span, or longer with span_tag_get(). */
struct span_tag *span_tag(struct span *span);

static inline struct span *span_get(struct span *span)
{
	span->references++;
	return span;
}

void span_put(struct span *span);

#endif
