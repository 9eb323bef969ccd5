// SPDX-License-Identifier: GPL-2.0
#include "event/span.h"

#include <stdalign.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

#define STEPS_TO_SEARCH 16
#define CONTEXT_HEAD roundup(sizeof(struct values), alignof(struct value))

/* Member by member, since this is a large part of what `ltt stats` does. */
struct span *span_begin(struct span_kind *kind, const struct event *event,
			const struct thread *thread, bool with_context)
{
	const struct values *context = &event->writer->context;
	const size_t head =
		sizeof(struct span) +
		(unlikely(with_context) ? CONTEXT_HEAD + values_aligned_size(context) : 0);
	const size_t size = head + values_copy_size(&event->fields);
	struct span *span = xmalloc(size);

	span->has_context = with_context;
	if (unlikely(with_context))
		*(struct values *)(span + 1) =
			values_copy(context, (char *)(span + 1) + CONTEXT_HEAD);
	span->kind = kind;
	span->state = SPAN_OPEN;
	span->way = PAIRED_IN_THREAD;
	span->nests = false;
	span->lossy = false;
	span->concurrent = false;
	span->doubt = DOUBT_NONE;
	span->begin = event->time;
	span->thread = thread;
	span->pid = event->writer->pid;
	span->tid = event->writer->tid;
	span->cpu = event->cpu;
	span->comm = thread->name;
	span->first.type = event_type_get(event->type);
	span->first.fields = values_copy(&event->fields, (char *)span + head);
	span->last = (struct span_half){};
	span->steps = &span->first_step;
	span->num_steps = 0;
	span->in_steps = 0;
	span->in_recursion = 0;
	span->longest = NULL;
	span->account = NULL;
	span->sink_state = NULL;
	span->references = 1;
	span->size = MIN(size, UINT32_MAX);
	span->step_indexes = NULL;
	span->flow = NULL;
	span->tag = NULL;
	span->held = NULL;
	span->links[STACK_NESTING].stack = NULL;
	span->links[STACK_THREAD].stack = NULL;
	span->ties = NULL;
	return span;
}

struct span_ties *span_tie(struct span *span)
{
	if (!span->ties)
		span->ties = xcalloc(1, sizeof(*span->ties));
	return span->ties;
}

void span_keep_end(struct span *span, const struct event *event)
{
	span->last.type = event_type_get(event->type);
	if (event->fields.count)
		span->last.fields =
			values_copy(&event->fields, xmalloc(values_copy_size(&event->fields)));
}

static int longer_total_first(const void *left, const void *right)
{
	const struct step *a = left, *b = right;

	return ORDER(b->total, a->total) ?: ORDER(a->kind->index, b->kind->index);
}

static void free_step_indexes(struct span *span)
{
	if (span->step_indexes) {
		map_clear(span->step_indexes);
		free(span->step_indexes);
		span->step_indexes = NULL;
	}
}

void span_close(struct span *span, int64_t time)
{
	span->end = time;
	if (span->num_steps > 1)
		qsort(span->steps, span->num_steps, sizeof(*span->steps), longer_total_first);
	free_step_indexes(span);
}

static struct step *new_step(struct span *span, const struct span_kind *kind)
{
	if (span->num_steps == 1)
		span->steps = xmemdup(span->steps, sizeof(*span->steps));
	if (span->num_steps)
		span->steps = xgrow(span->steps, span->num_steps, sizeof(*span->steps));
	span->steps[span->num_steps] = (struct step){ .kind = kind };
	return &span->steps[span->num_steps++];
}

static struct step *step_of(struct span *span, const struct span_kind *kind)
{
	size_t *index;

	for (size_t i = 0; i < span->num_steps && i < STEPS_TO_SEARCH; i++) {
		if (span->steps[i].kind == kind)
			return &span->steps[i];
	}
	if (span->num_steps < STEPS_TO_SEARCH)
		return new_step(span, kind);

	if (!span->step_indexes)
		span->step_indexes = xcalloc(1, sizeof(*span->step_indexes));
	index = map_obtain(span->step_indexes, &kind->index, sizeof(kind->index), sizeof(*index));
	if (*index)
		return &span->steps[*index];
	*index = span->num_steps;
	return new_step(span, kind);
}

void span_count_step(struct span *span, const struct span_kind *kind, uint64_t count,
		     uint64_t total)
{
	struct step *step = step_of(span, kind);

	step->count += count;
	step->total += total;
}

void span_offer_longest(struct span *span, struct span *inner)
{
	if (!span->longest || span_duration(inner) > span_duration(span->longest)) {
		span_put(span->longest);
		span->longest = span_get(inner);
	}
}

void span_add_step(struct span *span, struct span *inner)
{
	span_count_step(span, inner->kind, 1, span_duration(inner));
	span->in_steps += span_duration(inner);
	span_offer_longest(span, inner);
}

void span_adopt_steps(struct span *span, const struct span *inner)
{
	for (size_t i = 0; i < inner->num_steps; i++)
		span_count_step(span, inner->steps[i].kind, inner->steps[i].count,
				inner->steps[i].total);
	span->in_steps += inner->in_steps;
	if (inner->longest)
		span_offer_longest(span, inner->longest);
}

void span_drop_steps(struct span *span)
{
	if (span->num_steps > 1)
		free(span->steps);
	span->steps = &span->first_step;
	span->num_steps = 0;
	span->in_steps = 0;
	free_step_indexes(span);
	span_put(span->longest);
	span->longest = NULL;
}

void span_count_recursion(struct span *span, struct span *inner)
{
	/* It may have turned out since that the two only took turns. */
	if (!span->concurrent || span->way != PAIRED_IN_THREAD)
		span->in_recursion += span_duration(inner);
	if (span->account)
		account_add_inner(span->account, inner->account);
}

struct span_tag *span_tag(struct span *span)
{
	if (!span->tag)
		span->tag = span_tag_new(span->kind, span->first.type, &span->first.fields);
	return span->tag;
}

void span_put(struct span *span)
{
	while (span && !--span->references) {
		struct span *inner = span->longest;

		if (unlikely(span->account))
			account_free(span->account);
		if (unlikely(span->tag))
			span_tag_put(span->tag);
		if (span->num_steps > 1)
			free(span->steps);
		if (span->last.fields.count)
			free(span->last.fields.items);
		event_type_put(span->last.type);
		event_type_put(span->first.type);
		free(span);
		span = inner;
	}
}

struct event span_beginning(const struct span *span, struct writer *writer)
{
	const struct process *process = span->thread->process;

	*writer = (struct writer){
		.pid = span->pid,
		.tid = span->tid,
		.comm = span->comm.text,
		.hostname = process->hostname,
		.key = { process->pid_ns, process->pid, span->thread->tid },
		.context = span->has_context ? *span_context(span) : (struct values){},
	};
	return (struct event){ .time = span->begin,
			       .cpu = span->cpu,
			       .type = span->first.type,
			       .writer = writer,
			       .fields = span->first.fields };
}
