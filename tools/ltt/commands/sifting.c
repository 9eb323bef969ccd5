// SPDX-License-Identifier: GPL-2.0
#include "commands/sifting.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/notes.h"
#include "source/live.h"

/* At least so many new threads and types are met between two renewals. */
#define RENEWAL_ITEMS 512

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
		.renew_at = RENEWAL_ITEMS,
		.input = { .filter = &sifting->filter, .registry = &sifting->registry },
	};
	live_pass_on(source, handler, context);
	input_add(&sifting->input, source);
	sieve_init(&sifting->sieve, where, &sifting->registry, NULL, NULL);
}

static size_t count_items(const struct sifting *sifting)
{
	return sifting->registry.threads.count + sifting->num_types;
}

/* Lets go of the types that no longer know the registry, or of @all. */
static void drop_types(struct sifting *sifting, bool all)
{
	struct event_type **types = sifting->types;
	const size_t count = sifting->num_types;

	sifting->types = NULL;
	sifting->num_types = 0;
	for (size_t i = 0; i < count; i++) {
		if (all || !types[i]->known)
			event_type_put(types[i]);
		else
			APPEND(sifting->types, sifting->num_types, types[i]);
	}
	free(types);
}

/* A registry never forgets a thread or a name, and a recorder may meet new ones for months. */
static noinline void renew(struct sifting *sifting)
{
	const struct source *source = *sifting->input.sources;
	struct registry old = sifting->registry;

	for (size_t i = 0; i < sifting->num_types; i++)
		sifting->types[i]->known = NULL;
	for (size_t i = 0; i < source->num_streams; i++)
		source->streams[i]->entry.event.writer->known = NULL;
	sifting->registry = (struct registry){};
	sieve_renew(&sifting->sieve, &sifting->registry);
	registry_free(&old);
	drop_types(sifting, false);
	sifting->renew_at = 2 * count_items(sifting) + RENEWAL_ITEMS;
}

static bool keeps(struct sifting *sifting, const struct event *event)
{
	if (unlikely(count_items(sifting) >= sifting->renew_at))
		renew(sifting);
	if (unlikely(!event->type->known))
		APPEND(sifting->types, sifting->num_types, event_type_get(event->type));
	return sieve_keeps(&sifting->sieve, event);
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
		    !keeps(sifting, &entry->event))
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
	drop_types(sifting, true);
	input_close(&sifting->input);
	registry_free(&sifting->registry);
}
