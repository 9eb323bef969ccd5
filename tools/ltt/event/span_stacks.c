// SPDX-License-Identifier: GPL-2.0
#include "event/span_stacks.h"

void span_stacks_free(struct span_stacks *stacks)
{
	struct thread_stacks **threads = stacks->threads.items;

	for (size_t i = 0; i < stacks->threads.count; i++)
		free(threads[i]);
	free(threads);
	outbuf_free(&stacks->key);
	map_clear(&stacks->by_value);
	map_clear(&stacks->by_kind);
}

struct kind_stacks *span_stacks_look_up(struct span_stacks *stacks, const struct span_kind *kind,
					const struct thread *thread)
{
	const uint32_t key[] = { kind->index, thread->index };
	struct kind_stacks *found = map_obtain(&stacks->by_kind, key, sizeof(key), sizeof(*found));

	found->kind = kind;
	found->recent = &span_stacks_of_thread(stacks, thread)->recent[kind->index % RECENT_KINDS];
	*found->recent = found;
	return found;
}

void span_stacks_drop_empty(struct span_stacks *stacks)
{
	for (struct kind_stacks *each = map_next(&stacks->by_kind, NULL), *next; each;
	     each = next) {
		next = map_next(&stacks->by_kind, each);
		if (each->plain.top || each->by_id.top || each->namesakes.top)
			continue;
		if (*each->recent == each)
			*each->recent = NULL;
		map_remove(&stacks->by_kind, each);
	}
}

static void make_key(struct outbuf *out, const struct stack_key *key, const struct value *value)
{
	outbuf_clear(out);
	put_bytes(out, key, sizeof(*key));
	value_put_key(out, value);
}

struct span *span_stacks_find(struct span_stacks *stacks, struct stack_key key,
			      const struct value *value)
{
	const struct span_stack *stack;

	make_key(&stacks->key, &key, value);
	stack = map_find(&stacks->by_value, stacks->key.start, outbuf_size(&stacks->key));
	return stack ? stack->top : NULL;
}

void span_stacks_push_by_value(struct span_stacks *stacks, struct stack_key key,
			       const struct value *value, struct span *span)
{
	make_key(&stacks->key, &key, value);
	span_tie(span);
	span_push(map_obtain(&stacks->by_value, stacks->key.start, outbuf_size(&stacks->key),
			     sizeof(struct span_stack)),
		  key.type, span);
}

/* A stack with a value in its key may be large, and is seldom used again. */
static void pull_by_value(struct span_stacks *stacks, enum span_stack_type type, struct span *span)
{
	struct span_stack *stack = span_link(span, type)->stack;

	span_pull(type, span);
	if (stack && !stack->top)
		map_remove(&stacks->by_value, stack);
}

void span_stacks_pull_ties(struct span_stacks *stacks, struct span *span)
{
	pull_by_value(stacks, STACK_ID, span);
	pull_by_value(stacks, STACK_PROCESS, span);
	pull_by_value(stacks, STACK_ANYWHERE, span);
	pull_by_value(stacks, STACK_PARENTS, span);
	span_pull(STACK_NAMESAKES, span);
}
