// SPDX-License-Identifier: GPL-2.0
#include "commands/scout.h"

#include "base/message.h"

enum need {
	NEED_UNKNOWN,
	NEED_NO,
	NEED_YES,
};

struct scout {
	const struct expression *expression;
	struct foresight *foresight;
	struct registry registry;
	struct pairing *pairing;
	struct table needs; /* by the name's index */
};

/* No format sees these spans, so their @sink_state is free to hold the number. */
static void number(struct span *span, struct span *around, void *context)
{
	(void)around;
	(void)context;
	span->sink_state = (void *)(uintptr_t)foresight_number(span);
}

static void judge(struct span *span, const struct event *end, struct span *namesake, void *context)
{
	const struct scout *scout = context;

	(void)namesake;
	foresight_put(scout->foresight, span->kind, (uintptr_t)span->sink_state,
		      verdict_of(scout->expression, span, end));
}

static bool needs(struct scout *scout, const struct event *event)
{
	const struct name *name = registry_name(&scout->registry, event);
	uint8_t *need = table_at(&scout->needs, name->index, sizeof(*need));

	if (unlikely(*need == NEED_UNKNOWN))
		*need = foresight_needs(scout->foresight, name->text) ? NEED_YES : NEED_NO;
	return *need == NEED_YES;
}

static void read_all(struct scout *scout, struct input *input)
{
	int64_t now = EVENT_NO_TIME;
	const struct entry *entry;

	input_refill(input);
	while ((entry = input_next(input, INT64_MAX))) {
		if (entry->kind == ENTRY_LOSS)
			pairing_take_loss(scout->pairing, &entry->loss);
		if (entry->kind != ENTRY_EVENT)
			continue;
		now = entry->event.time;
		if (needs(scout, &entry->event))
			pairing_take_event(scout->pairing, &entry->event);
	}
	pairing_pass_time(scout->pairing, now);
	pairing_finish(scout->pairing);
}

/* Damage goes unreported here, since the first reading comes to it too. */
void scout_run(const struct pipeline *pipeline, struct foresight *foresight)
{
	struct scout scout = { .expression = &pipeline->where,
			       .foresight = foresight,
			       .pairing = pairing_new_like(pipeline->pairing, &scout.registry) };
	struct filter filter = filter_borrow(&pipeline->filter);
	struct input input = { .filter = &filter, .registry = &scout.registry };
	struct error error = {};

	pairing_observe(scout.pairing, (struct pairing_observer){ .began = number,
								  .closed = judge,
								  .context = &scout });
	if (expression_uses(scout.expression, OPERAND_CONTEXT))
		pairing_keep_contexts(scout.pairing);
	if (!folders_open(pipeline->folders, &input, &error))
		die_error(&error);
	read_all(&scout, &input);
	if (input_failed(&input))
		die_error(&error);
	pairing_free(scout.pairing);
	input_close(&input);
	registry_free(&scout.registry);
	filter_return(&filter);
	free(scout.needs.items);
}
