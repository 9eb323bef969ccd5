// SPDX-License-Identifier: GPL-2.0
#include "event/trigger.h"

#include <sys/param.h>

#include "base/clock.h"
#include "event/deadlines.h"
#include "event/outlook.h"
#include "event/pairing.h"
#include "event/sched_event.h"

/* So many new threads, types and kinds of span are met between renewals, at the least. */
#define RENEWAL_ITEMS 512
/* How far up the spans around one are looked at, so that a long chain costs no quadratic time. */
#define ANCESTORS_MAX 64
/* The threads of a dying process exit within this time of each other. */
#define DYING_TIME (60 * (int64_t)NS_PER_SECOND)

/**
 * struct watched - what is known of an open span. No format sees the span, so it is its sink_state.
 * @deadline: when the span reaches its next limit
 * @span: which
 * @done: it must not fire, or not again
 * @untimed: its end may have been missed, so its length means nothing
 * @overdue: when it, or the span around it that stands for it, fired by its length; or 0
 * @link: among all
 */
struct watched {
	struct deadline deadline;
	struct span *span;
	bool done, untimed;
	int64_t overdue;

	LIST_ENTRY(watched) link;
};

LIST_HEAD(watched_list, watched);

/* A process whose end has fired. Each of its threads has an exit of its own. */
struct death {
	struct ltt_sched_exit status;
	int64_t time; /* of the latest exit */
	bool met_leader;
};

struct trigger {
	struct expression *expression;
	firing_handler *handler;
	void *context;
	bool has_duration;

	/* These grow with all that they meet, until renew() replaces them. */
	struct registry *registry;
	struct pairing *pairing;
	struct event_type **types; /* that point into @registry */
	size_t num_types, renew_at;
	struct table writers; /* for each CPU, the last one, which knows no older registry */
	bool is_renewing;
	struct watched *moving;

	struct watched_list open;
	size_t num_open;
	struct deadlines deadlines;
	int64_t lost_until;
	uint64_t num_given_up;
	struct map deaths; /* by pid */
	int64_t next_burial;
};

static void fire_span(struct trigger *trigger, struct watched *watched, int64_t time)
{
	struct writer writer;
	const struct event event = span_beginning(watched->span, &writer);

	watched->done = true;
	trigger->handler(&(struct firing){ time, &event, watched->span }, trigger->context);
}

static void stop_timing(struct trigger *trigger, struct watched *watched)
{
	watched->untimed = true;
	deadlines_remove(&trigger->deadlines, &watched->deadline);
}

static const struct span *span_around(const struct span *span)
{
	if (span->ties && span->ties->parent)
		return span->ties->parent;
	return span->nests ? span->links[STACK_NESTING].below : NULL;
}

/* A hang holds up every span around it. It is one incident, and the outermost has told of it. */
static void fire_overdue(struct trigger *trigger, struct watched *watched, int64_t time)
{
	const struct span *outer = watched->span;

	for (int i = 0; i < ANCESTORS_MAX && (outer = span_around(outer)); i++) {
		const struct watched *other = outer->sink_state;

		if (other->overdue >= watched->span->begin) {
			watched->overdue = other->overdue;
			watched->done = true;
			return;
		}
	}
	watched->overdue = time;
	fire_span(trigger, watched, time);
}

/* At a limit it counts as a stored trace's unfinished span does: what it lacks is missing. */
static void judge_open(struct trigger *trigger, struct watched *watched, int64_t time)
{
	const int64_t begin = watched->span->begin;
	struct open_span open = { watched->span, time - begin, time > begin, 0 };
	const enum outlook outlook = outlook_of_span(trigger->expression, &open);

	if (outlook == OUTLOOK_SURE && open.is_final)
		fire_overdue(trigger, watched, time);
	else if (outlook == OUTLOOK_SURE)
		fire_span(trigger, watched, time);
	else if (outlook == OUTLOOK_MAYBE && open.limit != OUTLOOK_NO_LIMIT && !watched->untimed)
		deadlines_add(&trigger->deadlines, &watched->deadline, begin + open.limit);
}

static bool holds_at_end(const struct trigger *trigger, const struct watched *watched,
			 const struct event *end)
{
	struct open_span open = { .span = watched->span, .is_final = true };

	if (watched->untimed && trigger->has_duration)
		return outlook_of_span(trigger->expression, &open) == OUTLOOK_SURE;
	return expression_holds_for_span(trigger->expression, watched->span, end);
}

static void began(struct span *span, struct span *around, void *context)
{
	struct trigger *trigger = context;
	struct watched *watched = trigger->moving ?: xcalloc(1, sizeof(*watched));

	(void)around;
	watched->span = span;
	span->sink_state = watched;
	if (trigger->moving)
		return;
	LIST_INSERT_HEAD(&trigger->open, watched, link);
	trigger->num_open++;
	watched->untimed = span->begin < trigger->lost_until;
	judge_open(trigger, watched, span->begin);
}

static unsigned int pair(struct trigger *trigger, const struct event *event)
{
	if (unlikely(!event->type->known))
		APPEND(trigger->types, trigger->num_types, event_type_get(event->type));
	return pairing_take_event(trigger->pairing, event);
}

/* Begins the span once more, in the pairing that has taken the place of its own. */
static void carry_over(struct trigger *trigger, const struct span *span)
{
	struct writer writer;
	const struct event event = span_beginning(span, &writer);

	trigger->moving = span->sink_state;
	pair(trigger, &event);
	trigger->moving = NULL;
}

static void closed(struct span *span, const struct event *end, struct span *namesake, void *context)
{
	struct watched *watched = span->sink_state;
	struct trigger *trigger = context;
	bool was_timed;

	(void)namesake;
	if (span->state == SPAN_UNFINISHED && trigger->is_renewing) {
		carry_over(trigger, span);
		return;
	}
	was_timed = deadlines_remove(&trigger->deadlines, &watched->deadline);
	trigger->num_given_up += was_timed && span->state == SPAN_GIVEN_UP;
	if (end && !watched->done && holds_at_end(trigger, watched, end))
		fire_span(trigger, watched, span->end);
	LIST_REMOVE(watched, link);
	trigger->num_open--;
	free(watched);
}

static void begin_pairing(struct trigger *trigger)
{
	trigger->registry = xcalloc(1, sizeof(*trigger->registry));
	trigger->pairing = pairing_new(trigger->registry);
	pairing_observe(trigger->pairing, (struct pairing_observer){ .began = began,
								     .closed = closed,
								     .context = trigger });
	if (expression_uses(trigger->expression, OPERAND_CONTEXT))
		pairing_keep_contexts(trigger->pairing);
}

static void end_pairing(struct pairing *pairing, struct registry *registry)
{
	pairing_finish(pairing);
	pairing_free(pairing);
	registry_free(registry);
	free(registry);
}

static void forget_types(struct trigger *trigger)
{
	for (size_t i = 0; i < trigger->num_types; i++) {
		trigger->types[i]->known = NULL;
		event_type_put(trigger->types[i]);
	}
	free(trigger->types);
	trigger->types = NULL;
	trigger->num_types = 0;
}

static size_t count_items(const struct trigger *trigger)
{
	return trigger->registry->threads.count + trigger->num_types +
	       pairing_count_kinds(trigger->pairing);
}

/*
 * A registry never forgets a thread or a name. So we start afresh now and then, with only the open
 * spans. The more of those there are, the less often.
 */
static noinline void renew(struct trigger *trigger)
{
	struct registry *registry = trigger->registry;
	struct pairing *pairing = trigger->pairing;

	forget_types(trigger);
	free(trigger->writers.items);
	trigger->writers = (struct table){};
	begin_pairing(trigger);
	trigger->is_renewing = true;
	end_pairing(pairing, registry);
	trigger->is_renewing = false;
	trigger->renew_at = count_items(trigger) + RENEWAL_ITEMS + trigger->num_open / 8;
}

struct trigger *trigger_new(struct expression *expression, firing_handler *handler, void *context)
{
	struct trigger *trigger = xmalloc(sizeof(*trigger));

	*trigger = (struct trigger){
		.expression = expression,
		.handler = handler,
		.context = context,
		.has_duration = expression_uses(expression, OPERAND_DURATION),
		.renew_at = RENEWAL_ITEMS,
	};
	begin_pairing(trigger);
	return trigger;
}

void trigger_free(struct trigger *trigger)
{
	end_pairing(trigger->pairing, trigger->registry);
	forget_types(trigger);
	map_clear(&trigger->deaths);
	free(trigger->deadlines.heap.items);
	free(trigger->writers.items);
	free(trigger);
}

/* Whether @event is an exit that more threads of its process may repeat. */
static bool is_death(const struct event *event, union sched_event *says)
{
	return event->type->is_sched && event->type->sched_event == LTT_SCHED_EXIT &&
	       sched_event_read(event, says) && (says->exit.code || says->exit.signal);
}

/* Returns whether this is the first that is heard of it. A second leader is a new process. */
static bool note_death(struct trigger *trigger, const struct event *event,
		       const struct ltt_sched_exit *status)
{
	const struct writer *writer = event->writer;
	struct death *death = map_obtain(&trigger->deaths, &writer->key,
					 offsetof(struct thread_key, tid), sizeof(*death));
	const bool is_leader = writer->pid && writer->tid == writer->pid;
	const bool is_news = memcmp(&death->status, status, sizeof(*status)) ||
			     (is_leader && death->met_leader);
	struct watched *watched;

	*death = (struct death){ *status, event->time,
				 is_leader || (death->met_leader && !is_news) };
	/* What the process was doing will never end, and that is no hang. */
	for (watched = LIST_FIRST(&trigger->open); watched; watched = LIST_NEXT(watched, link)) {
		if (watched->span->pid == writer->pid)
			stop_timing(trigger, watched);
	}
	return is_news;
}

static noinline void bury(struct trigger *trigger, int64_t time)
{
	for (struct death *death = map_next(&trigger->deaths, NULL), *next; death; death = next) {
		next = map_next(&trigger->deaths, death);
		if (death->time < time - DYING_TIME)
			map_remove(&trigger->deaths, death);
	}
	trigger->next_burial = time + DYING_TIME;
}

void trigger_take_event(struct trigger *trigger, const struct event *event)
{
	struct writer **last = table_at(&trigger->writers, event->cpu, sizeof(*last));
	union sched_event says;

	if (unlikely(*last != event->writer)) {
		*last = event->writer;
		event->writer->known = NULL;
	}
	expression_look_at(trigger->expression, event);
	if (pair(trigger, event) || !expression_holds_for_event(trigger->expression, event))
		return;
	if (!is_death(event, &says) || note_death(trigger, event, &says.exit))
		trigger->handler(&(struct firing){ event->time, event, NULL }, trigger->context);
}

void trigger_pass_time(struct trigger *trigger, int64_t time)
{
	struct deadline *first;

	while ((first = deadlines_first(&trigger->deadlines)) && first->time <= time) {
		deadlines_remove(&trigger->deadlines, first);
		judge_open(trigger, container_of(first, struct watched, deadline), first->time);
	}
	if (unlikely(time >= trigger->next_burial))
		bury(trigger, time);
	if (unlikely(count_items(trigger) >= trigger->renew_at))
		renew(trigger);
}

void trigger_take_loss(struct trigger *trigger, const struct loss *loss)
{
	struct watched *watched;

	trigger->lost_until = MAX(trigger->lost_until, loss->until);
	for (watched = LIST_FIRST(&trigger->open); watched; watched = LIST_NEXT(watched, link))
		stop_timing(trigger, watched);
}

void trigger_abandon(struct trigger *trigger,
		     bool (*is_gone)(const struct event_type *type, void *context), void *context)
{
	struct watched *watched;

	for (watched = LIST_FIRST(&trigger->open); watched; watched = LIST_NEXT(watched, link)) {
		if (is_gone(watched->span->first.type, context))
			stop_timing(trigger, watched);
	}
}

uint64_t trigger_count_given_up(const struct trigger *trigger)
{
	return trigger->num_given_up;
}
