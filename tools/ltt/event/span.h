/* SPDX-License-Identifier: GPL-2.0 */
/* The time from one event to another, and the spans that ran inside it. */
#ifndef LTT_SPAN_H
#define LTT_SPAN_H

#include <sys/queue.h>

#include "event/ledger.h"
#include "event/span_kind.h"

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
	STACK_NESTING, /* in its thread */
	STACK_THREAD, /* of its base kind, in its thread */
	/* Only a span with ties is in any of the rest. */
	STACK_NAMESAKES, /* of its name, in its thread */
	STACK_ID, /* of its base kind and with its id, in its thread */
	STACK_PROCESS, /* of its base kind and with the value that it pairs by, in its process */
	STACK_ANYWHERE, /* the same, in any process */
	STACK_PARENTS, /* of any kind and with its span_id, in its process */
	STACK_SIBLINGS, /* with its parent */
	NUM_STACK_TYPES,
};

/**
 * struct span_ties - what an open span needs beyond its thread. Most have no use for it.
 * @links: from STACK_NAMESAKES on
 * @parent: by parent_span_id, while both are open
 * @children: the open spans whose @parent it is
 * @covered_since: from when there has always been one of those
 * @in_line: it began after @parent, while that had no other child open
 * @indexed: it is in STACK_ID if it has an id, and so is each below it in STACK_THREAD
 */
struct span_ties {
	struct span_link links[NUM_STACK_TYPES - STACK_NAMESAKES];
	struct span *parent;
	struct span_stack children;
	int64_t covered_since;
	bool in_line, indexed;
};

enum span_way {
	PAIRED_IN_THREAD,
	PAIRED_BY_SPAN_ID,
	PAIRED_BY_RULE, /* by the field of a --span */
};

/* Spans with the same one nest, each in an ancestor, so a viewer can draw them on one track. */
struct span_track {
	uint64_t number;
	const struct span_kind *kind; /* of the outermost */
};

/* One of a span's two events. */
struct span_half {
	struct event_type *type; /* NULL if there is none */
	struct values fields;
};

struct span {
	struct span_kind *kind;
	enum span_state state : 8;
	enum span_way way : 8;
	bool nests; /* it lies wholly inside or outside each other span that nests in its thread */
	bool lossy; /* events were lost meanwhile, so its two may not belong together */
	bool concurrent; /* it has a span_id, or crossed its like: its thread had other work too */
	bool has_context; /* for span_context() */
	uint8_t doubt; /* enum span_doubt: what it would show of its kind by finishing */
	uint8_t verdict, kept; /* for --where: enum verdict by itself, and with what is around it */
	bool claims_thread; /* likewise: all that its thread does is kept for its sake */
	int32_t cpu; /* of the first event */
	int64_t begin, end;

	/* Of the first event */
	const struct thread *thread;
	int64_t pid, tid;
	struct comm comm; /* empty if unknown */

	struct span_half first, last;

	struct step *steps; /* the longest total first, once it is no longer open */
	size_t num_steps;
	uint64_t in_steps; /* the time in any of them; less than their totals if they overlap */
	uint64_t in_recursion; /* the sum of the finished spans of its own kind inside it */
	struct span *longest; /* of the steps that finished inside it; NULL if there was none */
	struct account *account; /* NULL unless some trace has the scheduler's events */
	struct span_track track; /* only for PAIRED_BY_SPAN_ID, once it is closed */
	void *sink_state; /* the format's own; NULL at first */

	/* private: */
	struct flow_tie *flow; /* for flows.c */
	unsigned int references;
	uint32_t size; /* with the first event's context and fields, which follow it */
	struct step first_step; /* @steps, while there is only one */
	struct map *step_indexes; /* by kind, once there are too many to search */
	struct span_tag *tag;
	struct span *held; /* began with it, inside it, and goes to the handler after it */
	struct span_link links[STACK_NAMESAKES];
	struct span_ties *ties; /* NULL until span_tie(), and once it is closed */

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

/* Of its first event, as event_field() has it. */
static inline const struct value *span_field(const struct span *span, enum meaning meaning)
{
	return meanings_find(&span->first.type->meanings, &span->first.fields, meaning);
}

/* Of its first event. NULL unless it was begun with that. */
static inline const struct values *span_context(const struct span *span)
{
	return span->has_context ? (const struct values *)(span + 1) : NULL;
}

/* Its first event once more, which borrows from the span, and from @writer. */
struct event span_beginning(const struct span *span, struct writer *writer);

static inline struct span_link *span_link(struct span *span, enum span_stack_type type)
{
	return type < STACK_NAMESAKES ? &span->links[type] :
					&span->ties->links[type - STACK_NAMESAKES];
}

static inline void span_push(struct span_stack *stack, enum span_stack_type type, struct span *span)
{
	*span_link(span, type) = (struct span_link){ .stack = stack, .below = stack->top };
	if (stack->top)
		span_link(stack->top, type)->above = span;
	stack->top = span;
}

/* Does nothing if @span is in no stack of that type. */
static inline void span_pull(enum span_stack_type type, struct span *span)
{
	struct span_link *link = span_link(span, type);

	if (!link->stack)
		return;
	if (link->below)
		span_link(link->below, type)->above = link->above;
	if (link->above)
		span_link(link->above, type)->below = link->below;
	else
		link->stack->top = link->below;
	link->stack = NULL;
}

static inline void span_make_concurrent(struct span *span)
{
	span->concurrent = true;
	span->kind->concurrent = true;
}

/* Returns its ties, which it may have had already. */
struct span_ties *span_tie(struct span *span);

/* Has one reference. */
struct span *span_begin(struct span_kind *kind, const struct event *event,
			const struct thread *thread, bool with_context);
void span_keep_end(struct span *span, const struct event *event);
void span_close(struct span *span, int64_t time);

/* For an @inner that overlaps no other step. */
void span_add_step(struct span *span, struct span *inner);
/* The parts of that, for one that may. The caller sees to @in_steps. */
void span_count_step(struct span *span, const struct span_kind *kind, uint64_t count,
		     uint64_t total);
void span_offer_longest(struct span *span, struct span *inner);
/* Makes the steps that @inner has had so far @span's too. */
void span_adopt_steps(struct span *span, const struct span *inner);
void span_drop_steps(struct span *span);
/* @inner has finished inside @span, which has its name, and their time is to count only once. */
void span_count_recursion(struct span *span, struct span *inner);

/* It lasts as long as the span, or longer with span_tag_get(). */
struct span_tag *span_tag(struct span *span);

static inline struct span *span_get(struct span *span)
{
	span->references++;
	return span;
}

void span_put(struct span *span);

#endif
