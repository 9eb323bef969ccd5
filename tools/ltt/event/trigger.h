/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Applies --when to events as they come, for as long as that may be. It fires once for each
 * event that matches, and once for a span, as soon as that is sure to match.
 */
#ifndef LTT_TRIGGER_H
#define LTT_TRIGGER_H

#include "event/expression.h"

struct trigger;

/**
 * struct firing - why a trigger has fired
 * @time: when the expression came to hold
 * @event: the one that matches, or else the beginning of @span
 * @span: NULL for an event alone. Its state says whether it is still open.
 */
struct firing {
	int64_t time;
	const struct event *event;
	const struct span *span;
};

/* @firing lasts only for the call. */
typedef void firing_handler(const struct firing *firing, void *context);

struct trigger *trigger_new(struct expression *expression, firing_handler *handler, void *context);
void trigger_free(struct trigger *trigger);

/* Events of different names may come out of order, since only the next function moves time on. */
void trigger_take_event(struct trigger *trigger, const struct event *event);
/* No event before @time is still to come, so the spans that are open have lasted until then. */
void trigger_pass_time(struct trigger *trigger, int64_t time);
/* An end may be among what was lost, so the spans that were open then are no longer timed. */
void trigger_take_loss(struct trigger *trigger, const struct loss *loss);

/* Stops timing the open spans that have a beginning of a type for which @is_gone holds. */
void trigger_abandon(struct trigger *trigger,
		     bool (*is_gone)(const struct event_type *type, void *context), void *context);

/* How many spans have been dropped before their limit, because too many were open. */
uint64_t trigger_count_given_up(const struct trigger *trigger);

#endif
