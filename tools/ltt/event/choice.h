/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Applies --where to a stored trace. A span that matches is kept with all that happened inside
 * it, but whether it matches may be known only at its end. So all events are paired, and what
 * comes of that waits in a backlog, to be passed on in its own order.
 */
#ifndef LTT_CHOICE_H
#define LTT_CHOICE_H

#include "event/backlog.h"
#include "event/verdict.h"

/**
 * struct event_role - what the pairing made of an event
 * @effects: bits of enum pairing_effect
 * @took_switch: as struct states has it
 * @newest: with PAIRING_BEGAN, the span that it began
 * @around: without @effects, the span that it lies directly inside; or NULL
 */
struct event_role {
	unsigned int effects;
	bool took_switch;
	struct span *newest, *around;
};

/**
 * struct choice_ops - gets what is kept. A span that one of them is given has been kept too.
 * @opened: may be NULL
 * @span: a span_handler
 * @event: gets each event, or only some if there is @tally
 * @tally: if not NULL, it may get an event instead that is no step of a flow and no counter's
 * @loss: gets each loss
 * @stretch: gets what choice_take_stretch() does
 * @foresee: the backlog is full. This reads the whole trace, and fills in @foresight.
 */
struct choice_ops {
	void (*opened)(struct span *span, struct span *around, void *context);
	span_handler *span;
	void (*event)(const struct event *event, const struct event_role *role, void *context);
	void (*tally)(const struct name *name, const struct process *process, int64_t time,
		      uint64_t size, void *context);
	void (*loss)(const struct loss *loss, void *context);
	void (*stretch)(const struct stretch *stretch, struct span *around, void *context);
	void (*foresee)(struct foresight *foresight, void *context);
};

struct choice;

/* Takes over @pairing's handler and its observer, and @registry's hook. It borrows all but @ops. */
struct choice *choice_new(struct expression *expression, struct pairing *pairing,
			  struct registry *registry, const struct choice_ops *ops, void *context);
void choice_free(struct choice *choice);

/* These two pass it to the pairing as well. */
void choice_take_event(struct choice *choice, const struct event *event, bool took_switch);
void choice_take_loss(struct choice *choice, const struct loss *loss);
/* @ender is the event that has ended it, or NULL. */
void choice_take_stretch(struct choice *choice, const struct stretch *stretch,
			 const struct event *ender);
/* Passes on the rest, after pairing_finish(). */
void choice_finish(struct choice *choice);

uint64_t choice_count_events(const struct choice *choice);

#endif
