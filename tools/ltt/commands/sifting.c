// SPDX-License-Identifier: GPL-2.0
#include "commands/sifting.h"

#include "base/message.h"
#include "base/text.h"
#include "commands/notes.h"
#include "source/live.h"

#define READ_INSTEAD "Record without it, and give it to 'ltt print' or 'ltt stats'"

void sifting_check(const struct expression *where)
{
	if (expression_uses(where, OPERAND_DURATION))
		die_usage(
			"--where judges a span by its beginning here, when its $duration is not known. " READ_INSTEAD
			"; or use 'ltt tail'.");
}

void sifting_begin(struct sifting *sifting, struct expression *where, struct reader *reader,
		   packet_handler *handler, void *context, struct error *error)
{
	struct source *source = live_open(reader, error);

	*sifting = (struct sifting){
		.where = where,
		.reader = reader,
		.input = { .filter = &sifting->filter, .registry = &sifting->registry },
	};
	live_pass_on(source, handler, context);
	input_add(&sifting->input, source);
	sieve_init(&sifting->sieve, where, &sifting->registry, NULL, NULL);
}

/* Without all of the scheduler's events, threads' states would be wrong. */
bool sifting_run(struct sifting *sifting, uint64_t time, struct error *error)
{
	const int64_t offset = definitions_header(sifting->reader->definitions)->clock_offset;
	const int64_t limit = time == UINT64_MAX ? INT64_MAX : (int64_t)time + offset;
	const struct entry *entry;

	input_refill(&sifting->input);
	while ((entry = input_next(&sifting->input, limit))) {
		if (entry->kind == ENTRY_EVENT && !entry->event.type->is_sched &&
		    !sieve_keeps(&sifting->sieve, &entry->event))
			live_drop(entry);
	}
	return !input_failed(&sifting->input) && reader_tidy(sifting->reader, error);
}

void sifting_end(struct sifting *sifting)
{
	const struct sieve *sieve = &sifting->sieve;

	if (sieve->num_missed)
		message("--where judges a span by its beginning here, and so left out %s that matched only by the end's values. " READ_INSTEAD
			".",
			text_count(sieve->num_missed).text);
	if (sieve->num_met)
		notes_on_where(sifting->where, sieve->num_kept + sieve->num_missed);
	sifting_free(sifting);
}

void sifting_free(struct sifting *sifting)
{
	sieve_free(&sifting->sieve);
	input_close(&sifting->input);
	registry_free(&sifting->registry);
}
