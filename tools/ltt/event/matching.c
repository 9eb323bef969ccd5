// SPDX-License-Identifier: GPL-2.0
#include "event/matching.h"

void matching_free(struct matching *matching)
{
	map_clear(&matching->begun);
	span_stacks_free(&matching->stacks);
}

static struct stack_key in_process(const struct span_kind *kind, const struct thread *thread)
{
	return (struct stack_key){ STACK_PROCESS, kind->index, thread->process->index };
}

static struct stack_key anywhere(const struct span_kind *kind)
{
	return (struct stack_key){ STACK_ANYWHERE, kind->index, ANY_PLACE };
}

static struct stack_key among_parents(const struct thread *thread)
{
	return (struct stack_key){ STACK_PARENTS, 0, thread->process->index };
}

void matching_add_by_rule(struct matching *matching, struct span *span, const struct value *value)
{
	const struct span_kind *kind = span->kind->base;

	span_stacks_push_by_value(&matching->stacks, in_process(kind, span->thread), value, span);
	span_stacks_push_by_value(&matching->stacks, anywhere(kind), value, span);
}

void matching_add_by_span_id(struct matching *matching, struct span *span, const struct value *id)
{
	const struct stack_key key = in_process(span->kind->base, span->thread);

	matching_add_by_rule(matching, span, id);
	span_stacks_push_by_value(&matching->stacks, among_parents(span->thread), id, span);
	map_obtain(&matching->begun, &key, sizeof(key), 0);
}

struct span *matching_by_rule(struct matching *matching, const struct span_kind *kind,
			      const struct thread *thread, const struct value *value)
{
	return span_stacks_find(&matching->stacks, in_process(kind, thread), value) ?:
		       span_stacks_find(&matching->stacks, anywhere(kind), value);
}

/*
 * Workers that were forked from one parent count their ids alike. So a process that begins such
 * spans itself never takes another's, and no process chooses among several.
 */
struct span *matching_by_span_id(struct matching *matching, const struct span_kind *kind,
				 const struct thread *thread, const struct value *id)
{
	const struct stack_key key = in_process(kind, thread);
	struct span *span = span_stacks_find(&matching->stacks, key, id);

	if (span || map_find(&matching->begun, &key, sizeof(key)))
		return span;
	span = span_stacks_find(&matching->stacks, anywhere(kind), id);
	return span && !span_link(span, STACK_ANYWHERE)->below ? span : NULL;
}

/* Most ends are for the latest span, so ids are entered only when one is not, and each once. */
struct span *matching_by_id(struct matching *matching, struct span *latest, const struct value *id)
{
	const struct stack_key key = { STACK_ID, latest->kind->base->index, latest->thread->index };
	struct span *first = NULL;

	for (struct span *span = latest; span && !(span->ties && span->ties->indexed);
	     span = span->links[STACK_THREAD].below)
		first = span;
	for (struct span *span = first; span; span = span->links[STACK_THREAD].above) {
		const struct value *own = span_field(span, MEANING_ID);

		span_tie(span)->indexed = true;
		if (own)
			span_stacks_push_by_value(&matching->stacks, key, own, span);
	}
	return span_stacks_find(&matching->stacks, key, id);
}

struct span *matching_parent(struct matching *matching, const struct thread *thread,
			     const struct value *id)
{
	static const struct value none = { .type = VALUE_UNSIGNED };

	if (id->type <= VALUE_SIGNED ? !id->u : value_equals(id, &none))
		return NULL;
	return span_stacks_find(&matching->stacks, among_parents(thread), id);
}
