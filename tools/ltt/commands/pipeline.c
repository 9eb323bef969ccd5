// SPDX-License-Identifier: GPL-2.0
#include "commands/pipeline.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/message.h"
#include "commands/delivery.h"
#include "commands/notes.h"
#include "commands/scout.h"

#define SLOWEST_DEFAULT 3

bool pipeline_colour_wanted(void)
{
	const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");

	if ((no_colour && *no_colour) || (terminal && !strcmp(terminal, "dumb")))
		return false;
	return isatty(STDOUT_FILENO);
}

void pipeline_init(struct pipeline *pipeline, enum sink_user user)
{
	struct registry *registry = &pipeline->registry;

	*pipeline = (struct pipeline){
		.error = ERROR_INIT,
		.input = { .filter = &pipeline->filter, .registry = registry },
		.pairing = pairing_new(registry),
		.summary = { .registry = registry, .list_max = SLOWEST_DEFAULT },
		.user = user,
		.sink = { .out = &pipeline->out,
			  .registry = registry,
			  .error = &pipeline->error,
			  .colour = pipeline_colour_wanted() },
		.out.fd = STDOUT_FILENO,
	};
	for (const struct sink_format *const *format = sink_formats; *format; format++) {
		if ((*format)->user == user && !(*format)->option)
			pipeline->format = *format;
	}
}

static void take_stretch(const struct stretch *stretch, void *context)
{
	struct pipeline *pipeline = context;

	if (pipeline->choice)
		choice_take_stretch(pipeline->choice, stretch, pipeline->current);
	else
		deliver_stretch(stretch,
				pairing_innermost(pipeline->pairing, stretch->life->thread),
				pipeline);
}

static inline void take_event(struct pipeline *pipeline, const struct sink_format *format,
			      const struct event *event)
{
	struct event_role role = { .took_switch = pipeline->why.states.took_switch };

	if (format->span || format->summary)
		role.effects = pairing_take_event(pipeline->pairing, event);
	if (role.effects & PAIRING_BEGAN && unlikely(event_field(event, MEANING_FLOW)))
		role.newest = pairing_newest(pipeline->pairing);
	if (format->opened && !role.effects)
		role.around = pairing_around(pipeline->pairing, event);
	deliver_event(event, &role, pipeline);
}

static void take_late_event(const struct event *event, void *context)
{
	struct pipeline *pipeline = context;

	take_event(pipeline, pipeline->format, event);
}

static void foresee(struct foresight *foresight, void *context)
{
	scout_run(context, foresight);
}

static void begin_choosing(struct pipeline *pipeline)
{
	const struct sink_format *format = pipeline->format;
	const bool needs_fields = format->event || pipeline->summary.groups.num_operands;
	const struct choice_ops ops = {
		.opened = format->opened ? deliver_opening : NULL,
		.span = deliver_span,
		.event = deliver_event,
		.tally = needs_fields ? NULL : deliver_tally,
		.loss = deliver_loss,
		.stretch = deliver_stretch,
		.foresee = foresee,
	};

	if (pipeline->folders) {
		pipeline->choice = choice_new(&pipeline->where, pipeline->pairing,
					      &pipeline->registry, &ops, pipeline);
		return;
	}
	pipeline->sieve = xmalloc(sizeof(*pipeline->sieve));
	sieve_init(pipeline->sieve, &pipeline->where, &pipeline->registry, take_late_event,
		   pipeline);
}

void pipeline_begin(struct pipeline *pipeline)
{
	const struct sink_format *format = pipeline->format;

	input_refill(&pipeline->input);
	flows_init(&pipeline->flows, &pipeline->registry, format->summary ? deliver_flow : NULL,
		   pipeline);
	pairing_doubt_from(pipeline->pairing, input_whole_since(&pipeline->input));
	pairing_set_handler(pipeline->pairing, deliver_span, pipeline);
	if (groups_need_contexts(&pipeline->summary.groups))
		pairing_keep_contexts(pipeline->pairing);
	if (pipeline->where.root)
		begin_choosing(pipeline);
	else if (format->opened)
		pairing_observe(pipeline->pairing,
				(struct pairing_observer){ .began = deliver_opening,
							   .context = pipeline });
	if (format->summary || format->stretch || format->splits_spans)
		why_begin(&pipeline->why, &pipeline->input, pipeline->pairing);
	pipeline->why.states.handler = format->stretch ? take_stretch : NULL;
	pipeline->why.states.context = pipeline;
	pipeline->sink.longest_name = input_longest_name(&pipeline->input);
	pipeline->sink.state = xcalloc(1, format->state_size);
	if (format->begin)
		format->begin(&pipeline->sink);
}

static void take_loss(struct pipeline *pipeline, const struct loss *loss)
{
	if (pipeline->choice) {
		choice_take_loss(pipeline->choice, loss);
		return;
	}
	pairing_take_loss(pipeline->pairing, loss);
	deliver_loss(loss, pipeline);
}

bool pipeline_run(struct pipeline *pipeline, int64_t limit)
{
	const struct sink_format *format = pipeline->format;
	const struct entry *entry;

	while ((entry = input_next(&pipeline->input, limit))) {
		const struct event *event = &entry->event;

		pipeline->sink.origin = pipeline->input.origin;
		if (unlikely(entry->kind == ENTRY_PAUSE))
			return true;
		if (unlikely(pipeline->why.on)) {
			pipeline->current = event;
			why_take(&pipeline->why, entry);
			pipeline->current = NULL;
			if (!pipeline->input.is_chosen)
				continue;
		}
		if (unlikely(entry->kind == ENTRY_LOSS))
			take_loss(pipeline, &entry->loss);
		else if (pipeline->choice)
			choice_take_event(pipeline->choice, event,
					  pipeline->why.states.took_switch);
		else if (likely(!pipeline->sieve) || sieve_keeps(pipeline->sieve, event))
			take_event(pipeline, format, event);
	}
	return false;
}

static void finish_spans(struct pipeline *pipeline)
{
	const struct pairing_troubles troubles = pairing_finish(pipeline->pairing);
	const struct span_kind *kind;

	if (pipeline->choice)
		choice_finish(pipeline->choice);
	for (size_t i = 0; (kind = pairing_kind(pipeline->pairing, i)); i++)
		summary_take_kind(&pipeline->summary, kind);
	if (pipeline->format->span || pipeline->format->summary ||
	    expression_names_spans(&pipeline->where))
		notes_on_spans(pipeline->pairing, &troubles);
}

static void finish_choosing(struct pipeline *pipeline)
{
	struct input *input = &pipeline->input;

	if (!pipeline->where.root || !input->num_taken)
		return;
	input->num_taken = pipeline->choice ? choice_count_events(pipeline->choice) :
					      pipeline->sieve->num_kept;
	notes_on_where(&pipeline->where, input->num_taken);
}

void pipeline_end(struct pipeline *pipeline)
{
	const struct sink_format *format = pipeline->format;

	why_end(&pipeline->why);
	finish_spans(pipeline);
	finish_choosing(pipeline);
	flows_finish(&pipeline->flows);
	notes_on_flows(&pipeline->flows, &pipeline->summary.ways);
	if (pipeline->input.num_taken)
		notes_on_groups(&pipeline->summary.groups);
	if (format->summary) {
		if (pipeline->why.on)
			summary_take_states(&pipeline->summary, &pipeline->why.states);
		summary_finish(&pipeline->summary);
		format->summary(&pipeline->sink, &pipeline->summary);
	}
	if (format->end)
		format->end(&pipeline->sink);
	notes_of_format(&pipeline->sink.notes);
}

/* Spans refer to the sources' types, and those to the registry. */
void pipeline_free(struct pipeline *pipeline)
{
	free(pipeline->sink.state);
	outbuf_free(&pipeline->out);
	summary_free(&pipeline->summary);
	why_free(&pipeline->why);
	flows_free(&pipeline->flows);
	choice_free(pipeline->choice);
	if (pipeline->sieve)
		sieve_free(pipeline->sieve);
	free(pipeline->sieve);
	pairing_free(pipeline->pairing);
	input_close(&pipeline->input);
	registry_free(&pipeline->registry);
	expression_free(&pipeline->where);
	filter_free(&pipeline->filter);
}
