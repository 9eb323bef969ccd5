/* SPDX-License-Identifier: GPL-2.0 */
/* The ways to find an open span: by its thread, and by the value of a field. */
#ifndef LTT_SPAN_STACKS_H
#define LTT_SPAN_STACKS_H

#include "event/span.h"

#define RECENT_KINDS 8
#define ANY_PLACE UINT32_MAX

/**
 * struct kind_stacks - the open spans of one kind in one thread
 * @plain: those that the thread's next end is for
 * @by_id: those with a span_id, until an end of the kind has had one
 * @namesakes: those that count under this name, once their base has names
 * @kind: which
 * @recent: where its thread may remember it
 */
struct kind_stacks {
	struct span_stack plain, by_id, namesakes;
	const struct span_kind *kind;
	struct kind_stacks **recent;
};

struct thread_stacks {
	struct span_stack nesting;
	struct kind_stacks *recent[RECENT_KINDS]; /* by the kind's index; saves hashing */
};

/* With a field's value, it names a stack. */
struct stack_key {
	enum span_stack_type type;
	uint32_t kind; /* an index; 0 for STACK_PARENTS */
	uint32_t place; /* the index of a thread or a process; or ANY_PLACE */
};

/* Zeroed, it is empty. */
struct span_stacks {
	struct table threads; /* a struct thread_stacks * for each */
	struct map by_kind, by_value;
	struct outbuf key;
};

void span_stacks_free(struct span_stacks *stacks);

static inline struct thread_stacks *span_stacks_of_thread(struct span_stacks *stacks,
							  const struct thread *thread)
{
	struct thread_stacks **slot = table_at(&stacks->threads, thread->index, sizeof(*slot));

	if (unlikely(!*slot))
		*slot = xcalloc(1, sizeof(**slot));
	return *slot;
}

struct kind_stacks *span_stacks_look_up(struct span_stacks *stacks, const struct span_kind *kind,
					const struct thread *thread);

/* Unless a span is in one of them, they last only until span_stacks_trim(). */
static inline struct kind_stacks *span_stacks_of_kind(struct span_stacks *stacks,
						      const struct span_kind *kind,
						      const struct thread *thread)
{
	struct kind_stacks *recent =
		span_stacks_of_thread(stacks, thread)->recent[kind->index % RECENT_KINDS];

	return likely(recent && recent->kind == kind) ? recent :
							span_stacks_look_up(stacks, kind, thread);
}

void span_stacks_drop_empty(struct span_stacks *stacks);

/* Empty stacks are kept for their next span, until they are many more than the rest. */
static inline void span_stacks_trim(struct span_stacks *stacks, size_t num_open)
{
	if (unlikely(stacks->by_kind.count > 4 * num_open + 4096))
		span_stacks_drop_empty(stacks);
}

/* The latest open span with this value, or NULL. */
struct span *span_stacks_find(struct span_stacks *stacks, struct stack_key key,
			      const struct value *value);
void span_stacks_push_by_value(struct span_stacks *stacks, struct stack_key key,
			       const struct value *value, struct span *span);
/* Takes @span, which has ties, out of the stacks that those link it to, but for its siblings'. */
void span_stacks_pull_ties(struct span_stacks *stacks, struct span *span);

#endif
