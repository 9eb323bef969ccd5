// SPDX-License-Identifier: GPL-2.0
#include "event/sieve.h"

#include "event/event_copy.h"

/* No format sees these spans, so their @sink_state is free to hold a beginning that may yet be wanted. */
static void judge_beginning(struct span *span, struct span *around, void *context)
{
	struct sieve *sieve = context;

	(void)around;
	sieve->keeps = expression_holds_for_span(sieve->expression, span, NULL);
	span->kept = sieve->keeps;
	if (!span->kept && sieve->late)
		span->sink_state = event_copy_new(sieve->event);
}

/* The same beginning gets the same verdict again. */
static void carry_over(struct sieve *sieve, const struct span *span)
{
	struct writer writer;
	const struct event beginning = span_beginning(span, &writer);

	pairing_take_event(sieve->pairing, &beginning);
}

static void judge_end(struct span *span, const struct event *end, struct span *namesake,
		      void *context)
{
	struct event_copy *beginning = span->sink_state;
	struct sieve *sieve = context;

	(void)namesake;
	if (sieve->is_renewing && span->state == SPAN_UNFINISHED) {
		carry_over(sieve, span);
		return;
	}
	sieve->keeps = span->kept;
	if (!span->kept && end && expression_holds_for_span(sieve->expression, span, end)) {
		sieve->keeps = beginning;
		sieve->num_kept += sieve->keeps;
		sieve->num_missed += !sieve->keeps;
		if (beginning)
			sieve->late(&beginning->event, sieve->context);
	}
	event_copy_free(beginning);
}

static void begin_pairing(struct sieve *sieve, struct registry *registry)
{
	sieve->pairing = pairing_new(registry);
	pairing_observe(sieve->pairing, (struct pairing_observer){ .began = judge_beginning,
								   .closed = judge_end,
								   .context = sieve });
	if (expression_uses(sieve->expression, OPERAND_CONTEXT))
		pairing_keep_contexts(sieve->pairing);
}

void sieve_init(struct sieve *sieve, struct expression *expression, struct registry *registry,
		late_handler *late, void *context)
{
	*sieve = (struct sieve){ .expression = expression, .late = late, .context = context };
	begin_pairing(sieve, registry);
}

void sieve_renew(struct sieve *sieve, struct registry *registry)
{
	struct pairing *old = sieve->pairing;

	begin_pairing(sieve, registry);
	sieve->is_renewing = true;
	pairing_finish(old);
	sieve->is_renewing = false;
	pairing_free(old);
}

void sieve_free(struct sieve *sieve)
{
	pairing_finish(sieve->pairing);
	pairing_free(sieve->pairing);
}

/* There are no rules here, so an event begins or ends one span at most. */
bool sieve_keeps(struct sieve *sieve, const struct event *event)
{
	expression_look_at(sieve->expression, event);
	sieve->event = event;
	if (!pairing_take_event(sieve->pairing, event))
		sieve->keeps = expression_holds_for_event(sieve->expression, event);
	sieve->num_met++;
	sieve->num_kept += sieve->keeps;
	return sieve->keeps;
}
