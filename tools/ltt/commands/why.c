// SPDX-License-Identifier: GPL-2.0
#include "commands/why.h"

static struct ledger *current_ledger(void *context)
{
	return states_ledger(context);
}

void why_begin(struct why *why, struct input *input, struct pairing *pairing)
{
	const struct filter *filter = input->filter;

	recordings_find(&why->recordings, input->sources, input->num_sources);
	if (!why->recordings.count)
		return;
	why->on = true;
	why->input = input;
	input->gives_all = true;
	if (!filter_is_open(filter) || filter->since.type || filter->until.type)
		why->unfiltered = pairing_new_like(pairing, input->registry);
	why->states = (struct states){
		.registry = input->registry,
		.filter = filter,
		.pairing = why->unfiltered ?: pairing,
	};
	pairing_keep_accounts(pairing, current_ledger, &why->states);
}

void why_take(struct why *why, const struct entry *entry)
{
	const struct input *input = why->input;
	struct sched_recording *recording = recordings_of(&why->recordings, input->source);

	if (entry->kind == ENTRY_LOSS) {
		if (recording)
			coverage_take_loss(&recording->coverage, &entry->loss);
		return;
	}
	/* An event that came from another recording first is still news to this one. */
	if (recording && input->is_repeat && recording->num_sources > 1)
		recording = NULL;
	why->states.since = input->since;
	why->states.until = input->until;
	states_take_event(&why->states, recording ? &recording->coverage : NULL, &entry->event);
	if (why->unfiltered && !input->is_repeat)
		pairing_take_event(why->unfiltered, &entry->event);
}

void why_end(struct why *why)
{
	states_finish(&why->states);
	if (why->unfiltered)
		pairing_finish(why->unfiltered);
}

void why_free(struct why *why)
{
	states_free(&why->states);
	if (why->unfiltered)
		pairing_free(why->unfiltered);
	recordings_free(&why->recordings);
}
