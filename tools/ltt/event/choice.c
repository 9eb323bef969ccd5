// SPDX-License-Identifier: GPL-2.0
#include "event/choice.h"

#include <sys/param.h>

/* Beyond this, it is better to read the trace a second time. The sanitizers' build has less. */
#ifndef BACKLOG_BYTES_MAX
#define BACKLOG_BYTES_MAX (32 << 20)
#endif

struct choice {
	struct expression *expression;
	struct pairing *pairing;
	struct registry *registry;
	struct choice_ops ops;
	void *context;

	struct backlog backlog;
	size_t bytes; /* that its items keep allocated */
	struct foresight foresight;
	bool has_foreseen;
	struct table claimed; /* by the thread's index, as of the items that have been passed on */

	/* What the kept spans among the items since the last event say of the next */
	struct event_role role;
	uint64_t num_events;
};

static inline bool *is_claimed(struct choice *choice, const struct thread *thread)
{
	return table_at(&choice->claimed, thread->index, sizeof(bool));
}

/* A span that outlives the one that it began in is around nothing from then on, but has its claim. */
static inline bool is_inside(struct choice *choice, const struct item *item,
			     const struct thread *thread)
{
	return (item->around && item->around->kept == VERDICT_WHOLE) ||
	       (!item->is_elsewhere && *is_claimed(choice, thread));
}

static inline struct span *if_kept(struct span *span)
{
	return span && span->kept != VERDICT_NO ? span : NULL;
}

static inline void charge(struct choice *choice, struct item *item, size_t bytes)
{
	item->size = MIN(bytes, UINT32_MAX);
	choice->bytes += item->size;
}

static void note_beginning(struct span *span, struct span *around, void *context)
{
	struct choice *choice = context;
	struct item *item = backlog_add(&choice->backlog, ITEM_BEGAN, around);

	span->verdict = VERDICT_UNKNOWN;
	span->kept = VERDICT_UNKNOWN;
	span->claims_thread = false;
	item->span = span;
	item->number = foresight_number(span);
	item->is_elsewhere = span->ties && span->ties->parent;
}

static void note_closing(struct span *span, const struct event *end, struct span *namesake,
			 void *context)
{
	struct choice *choice = context;

	if (!span->kept)
		span->verdict = verdict_of(choice->expression, span, end);
	backlog_add(&choice->backlog, ITEM_CLOSED, namesake)->span = span;
}

static void note_span(struct span *span, void *context)
{
	struct choice *choice = context;
	struct item *item = backlog_add(&choice->backlog, ITEM_SPAN, NULL);

	item->span = span_get(span);
	charge(choice, item,
	       span->size + (span->last.fields.count ? values_copy_size(&span->last.fields) : 0));
}

static void note_stray(struct span_kind *kind, const struct event *end, void *context)
{
	struct choice *choice = context;
	struct item *item =
		backlog_add(&choice->backlog, ITEM_STRAY, pairing_around(choice->pairing, end));

	item->stray.kind = kind;
	item->stray.thread = registry_thread(choice->registry, end);
	item->matches = expression_holds_for_event(choice->expression, end);
}

static void note_renaming(struct process *process, void *context)
{
	struct choice *choice = context;
	struct item *item = backlog_add(&choice->backlog, ITEM_RENAMING, NULL);

	item->renaming.process = process;
	item->renaming.name = xmemdup(&process->latest, sizeof(struct comm));
	charge(choice, item, sizeof(struct comm));
}

struct choice *choice_new(struct expression *expression, struct pairing *pairing,
			  struct registry *registry, const struct choice_ops *ops, void *context)
{
	struct choice *choice = xmalloc(sizeof(*choice));

	*choice = (struct choice){ .expression = expression,
				   .pairing = pairing,
				   .registry = registry,
				   .ops = *ops,
				   .context = context };
	registry->renamed = note_renaming;
	registry->context = choice;
	pairing_set_handler(pairing, note_span, choice);
	pairing_observe(pairing, (struct pairing_observer){ .began = note_beginning,
							    .closed = note_closing,
							    .stray = note_stray,
							    .context = choice,
							    .counts_recursion = true });
	if (expression_uses(expression, OPERAND_CONTEXT))
		pairing_keep_contexts(pairing);
	return choice;
}

void choice_free(struct choice *choice)
{
	if (!choice)
		return;
	foresight_free(&choice->foresight);
	free(choice->claimed.items);
	free(choice->backlog.items);
	free(choice);
}

/* False if the span's verdict has to be waited for. */
static inline bool pass_beginning(struct choice *choice, const struct item *item)
{
	struct span *span = item->span;
	const bool inherits = is_inside(choice, item, span->thread);

	span->kept = inherits ? VERDICT_WHOLE : span->verdict;
	if (span->kept <= VERDICT_NO)
		return span->kept;
	if (!inherits && span->kept == VERDICT_WHOLE && span->way == PAIRED_IN_THREAD) {
		span->claims_thread = true;
		*is_claimed(choice, span->thread) = true;
	}
	choice->role.effects |= span->kind->begin ? PAIRING_BY_RULE : PAIRING_BEGAN;
	if (!span->kind->begin)
		choice->role.newest = span;
	if (choice->ops.opened)
		choice->ops.opened(span, if_kept(item->around), choice->context);
	return true;
}

static inline void pass_closing(struct choice *choice, struct span *span, struct span *namesake)
{
	if (span->kept == VERDICT_NO)
		return;
	if (span->claims_thread)
		*is_claimed(choice, span->thread) = false;
	if (span->state != SPAN_FINISHED)
		return;
	choice->role.effects |= span->kind->begin ? PAIRING_BY_RULE : PAIRING_ENDED;
	if (unlikely(if_kept(namesake)))
		span_count_recursion(namesake, span);
}

static inline bool keeps_event(struct choice *choice, const struct item *item,
			       const struct thread *thread)
{
	const bool kept = choice->role.effects || item->matches || is_inside(choice, item, thread);

	choice->num_events += kept;
	return kept;
}

static inline void pass_event(struct choice *choice, const struct item *item,
			      const struct event *event, const struct thread *thread)
{
	struct event_role *role = &choice->role;

	if (!keeps_event(choice, item, thread))
		return;
	role->took_switch = item->took_switch;
	role->around = role->effects ? NULL : if_kept(item->around);
	choice->ops.event(event, role, choice->context);
	role->effects = 0;
}

static void pass_stretch(struct choice *choice, const struct item *item)
{
	if (item->matches || is_inside(choice, item, item->stretch->thread))
		choice->ops.stretch(&item->stretch->stretch, if_kept(item->around),
				    choice->context);
	span_tag_put(item->stretch->cause.span);
	free(item->stretch);
}

static inline bool pass_item(struct choice *choice, const struct item *item)
{
	switch (item->type) {
	case ITEM_BEGAN:
		return pass_beginning(choice, item);
	case ITEM_CLOSED:
		pass_closing(choice, item->span, item->around);
		return true;
	case ITEM_STRAY:
		if (!item->matches && !is_inside(choice, item, item->stray.thread))
			item->stray.kind->num_unbegun--;
		return true;
	case ITEM_TALLY:
		if (keeps_event(choice, item, item->tally.thread))
			choice->ops.tally(item->tally.name, item->tally.thread->process,
					  item->tally.time, item->size, choice->context);
		choice->role.effects = 0;
		return true;
	case ITEM_SPAN:
		if (item->span->kept != VERDICT_NO)
			choice->ops.span(item->span, choice->context);
		span_put(item->span);
		break;
	case ITEM_EVENT:
		pass_event(choice, item, &item->copy->event, item->copy->writer.known);
		event_copy_free(item->copy);
		break;
	case ITEM_RENAMING:
		process_rename(item->renaming.process, item->renaming.name);
		free(item->renaming.name);
		break;
	case ITEM_LOSS:
		choice->ops.loss(item->loss, choice->context);
		free(item->loss);
		break;
	default:
		pass_stretch(choice, item);
	}
	choice->bytes -= item->size;
	return true;
}

static void pass_items(struct choice *choice)
{
	struct backlog *backlog = &choice->backlog;

	while (backlog->count && pass_item(choice, backlog_at(backlog, 0)))
		backlog_drop_first(backlog);
}

/*
 * Long spans tend to be of a few kinds, such as one around all of main(), and it is quick to pair
 * only those. Should that prove too little, all are covered, so there is no fourth reading.
 */
static void foresee(struct choice *choice)
{
	struct foresight *foresight = &choice->foresight;

	foresight->covers_all = choice->has_foreseen;
	choice->has_foreseen = true;
	for (size_t i = 0; i <= choice->backlog.count / 2; i++) {
		const struct item *item = backlog_at(&choice->backlog, i);

		if (item->type == ITEM_BEGAN && !item->span->verdict)
			foresight_cover(foresight, item->span->kind);
	}
	choice->ops.foresee(foresight, choice->context);
}

/* If the files have changed since they were read ahead, the span's beginning has to decide. */
static noinline void force_verdict(struct choice *choice)
{
	const struct item *item = backlog_at(&choice->backlog, 0);
	struct span *span = item->span;

	if (!foresight_covers(&choice->foresight, span->kind))
		foresee(choice);
	span->verdict = foresight_get(&choice->foresight, span->kind, item->number) ?:
				verdict_of(choice->expression, span, NULL);
}

static inline bool is_waiting(struct choice *choice, const struct item *item)
{
	return item->type == ITEM_BEGAN && !item->span->verdict &&
	       !is_inside(choice, item, item->span->thread);
}

/* Returns whether the backlog is empty. */
static inline bool catch_up(struct choice *choice)
{
	const struct backlog *backlog = &choice->backlog;

	while (backlog->count) {
		if (is_waiting(choice, backlog_at(backlog, 0))) {
			if (likely(backlog->count * sizeof(struct item) + choice->bytes <
				   BACKLOG_BYTES_MAX))
				return false;
			force_verdict(choice);
		}
		pass_items(choice);
	}
	return true;
}

static inline void hold_event(struct choice *choice, struct item *item, const struct event *event,
			      const struct thread *thread)
{
	if (likely(choice->ops.tally && meanings_lack(&event->type->meanings, MEANINGS_OF_MARKS) &&
		   event->size <= UINT32_MAX)) {
		item->size = event->size;
		item->tally.name = registry_name(choice->registry, event);
		item->tally.thread = thread;
		item->tally.time = event->time;
		return;
	}
	/* This teaches the type which meanings it lacks. */
	event_field(event, MEANING_FLOW);
	item->type = ITEM_EVENT;
	item->copy = event_copy_new(event);
	charge(choice, item, item->copy->size);
}

/* The registry comes first, since it may add an item, and so move the others. */
void choice_take_event(struct choice *choice, const struct event *event, bool took_switch)
{
	const struct thread *thread = registry_thread(choice->registry, event);
	const unsigned int effects = pairing_take_event(choice->pairing, event);
	struct item passing, *item = &passing;

	if (!catch_up(choice))
		item = backlog_add(&choice->backlog, ITEM_TALLY, NULL);
	expression_look_at(choice->expression, event);
	item->matches = !effects && expression_holds_for_event(choice->expression, event);
	item->took_switch = took_switch;
	/* One that only a rule pairs is also an event inside whatever is around it. */
	item->is_elsewhere = effects & (PAIRING_BEGAN | PAIRING_ENDED);
	item->around = item->is_elsewhere ? NULL : pairing_around(choice->pairing, event);
	if (item == &passing)
		pass_event(choice, item, event, thread);
	else
		hold_event(choice, item, event, thread);
}

void choice_take_loss(struct choice *choice, const struct loss *loss)
{
	struct item *item = backlog_add(&choice->backlog, ITEM_LOSS, NULL);

	pairing_take_loss(choice->pairing, loss);
	item->loss = xmemdup(loss, sizeof(*loss));
	charge(choice, item, sizeof(*loss));
	catch_up(choice);
}

/* It is judged by its thread, and as the scheduler's event that ends it, if there is one. */
static bool stretch_matches(const struct choice *choice, const struct stretch *stretch,
			    const struct event *ender)
{
	const struct life *life = stretch->life;
	struct writer writer = { .pid = life->thread->process->pid,
				 .tid = life->thread->tid,
				 .comm = life->comm.text };
	struct event event = { .cpu = stretch->cpu,
			       .type = &(struct event_type){},
			       .writer = &writer };

	if (ender && ender->type->is_sched) {
		event.type = ender->type;
		event.fields = ender->fields;
	}
	return expression_holds_for_event(choice->expression, &event);
}

void choice_take_stretch(struct choice *choice, const struct stretch *stretch,
			 const struct event *ender)
{
	struct item *item = backlog_add(&choice->backlog, ITEM_STRETCH,
					pairing_innermost(choice->pairing, stretch->life->thread));

	item->matches = stretch_matches(choice, stretch, ender);
	item->stretch = xmalloc(sizeof(*item->stretch));
	*item->stretch = (struct stretch_copy){ *stretch, *stretch->cause, stretch->life->thread };
	item->stretch->stretch.cause = &item->stretch->cause;
	span_tag_get(stretch->cause->span);
	charge(choice, item, sizeof(*item->stretch));
	catch_up(choice);
}

void choice_finish(struct choice *choice)
{
	pass_items(choice);
}

uint64_t choice_count_events(const struct choice *choice)
{
	return choice->num_events;
}
