// SPDX-License-Identifier: GPL-2.0
#include "commands/pipeline.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/message.h"
#include "commands/notes.h"

#define SLOWEST_DEFAULT 3

static void take_span(struct span *span, void *context)
{
	struct pipeline *pipeline = context;

	if (unlikely(flows_may_have(span)))
		pipeline->sink.flow = flows_take_span(&pipeline->flows, span);
	if (pipeline->format->summary)
		summary_take_span(&pipeline->summary, span);
	if (pipeline->format->span)
		pipeline->format->span(&pipeline->sink, span);
	pipeline->sink.flow.number = 0;
}

static void take_opening(struct span *span, struct span *around, void *context)
{
	struct pipeline *pipeline = context;

	pipeline->sink.around = around;
	pipeline->format->opened(&pipeline->sink, span);
}

static void take_flow(const struct flow *flow, void *context)
{
	summary_take_flow(context, flow);
}

static void take_stretch(const struct stretch *stretch, void *context)
{
	struct pipeline *pipeline = context;

	pipeline->sink.around = pairing_innermost(pipeline->pairing, stretch->life->thread);
	pipeline->format->stretch(&pipeline->sink, stretch);
}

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
		.pairing = pairing_new(registry, take_span, pipeline),
		.summary = { .registry = registry, .list_max = SLOWEST_DEFAULT },
		.user = user,
		.sink = { .out = &pipeline->out,
			  .registry = registry,
			  .colour = pipeline_colour_wanted() },
		.out.fd = STDOUT_FILENO,
	};
	for (const struct sink_format *const *format = sink_formats; *format; format++) {
		if ((*format)->user == user && !(*format)->option)
			pipeline->format = *format;
	}
}

void pipeline_begin(struct pipeline *pipeline)
{
	const struct sink_format *format = pipeline->format;

	input_refill(&pipeline->input);
	flows_init(&pipeline->flows, &pipeline->registry, format->summary ? take_flow : NULL,
		   &pipeline->summary);
	pairing_doubt_from(pipeline->pairing, input_whole_since(&pipeline->input));
	if (format->opened)
		pairing_observe(pipeline->pairing,
				(struct pairing_observer){ .began = take_opening,
							   .context = pipeline });
	if (format->summary || format->stretch)
		why_begin(&pipeline->why, &pipeline->input, pipeline->pairing);
	pipeline->why.states.handler = format->stretch ? take_stretch : NULL;
	pipeline->why.states.context = pipeline;
	pipeline->sink.longest_name = input_longest_name(&pipeline->input);
	pipeline->sink.state = xcalloc(1, format->state_size);
	if (format->begin)
		format->begin(&pipeline->sink);
}

static bool has_spans(const struct sink_format *format)
{
	return format->span || format->summary;
}

/* For an event that may be a step of a flow, or a sample of a counter. */
static noinline void take_fields(struct pipeline *pipeline, const struct event *event,
				 unsigned int effects)
{
	const struct value *flow = event_field(event, MEANING_FLOW);
	const struct value *sample = counter_sample(event);

	if (sample && pipeline->format->summary)
		summary_take_sample(&pipeline->summary, event, sample);
	if (flow && effects & PAIRING_BEGAN)
		flows_take_begin(&pipeline->flows, pairing_newest(pipeline->pairing), flow);
	else if (flow && !(effects & PAIRING_ENDED))
		pipeline->sink.flow = flows_take_mark(&pipeline->flows, event, flow);
}

static inline void take_event(struct pipeline *pipeline, const struct sink_format *format,
			      const struct event *event)
{
	const unsigned int meanings = MEANING_BIT(MEANING_FLOW) | MEANING_BIT(MEANING_COUNTER);
	unsigned int effects = 0;

	if (has_spans(format)) {
		effects = pairing_take_event(pipeline->pairing, event);
		if (format->summary)
			summary_take_event(&pipeline->summary, event);
		if (unlikely(!meanings_lack(&event->type->meanings, meanings)))
			take_fields(pipeline, event, effects);
	}
	if (format->opened)
		pipeline->sink.around = effects ? NULL : pairing_around(pipeline->pairing, event);
	if (format->event)
		format->event(&pipeline->sink, event, effects || pipeline->why.states.took_switch);
	pipeline->sink.flow.number = 0;
}

static void take_loss(struct pipeline *pipeline, const struct loss *loss)
{
	pairing_take_loss(pipeline->pairing, loss);
	flows_take_loss(&pipeline->flows, loss);
	summary_take_loss(&pipeline->summary, loss);
	if (pipeline->format->loss)
		pipeline->format->loss(&pipeline->sink, loss);
}

bool pipeline_run(struct pipeline *pipeline, int64_t limit)
{
	const struct sink_format *format = pipeline->format;
	const struct entry *entry;

	while ((entry = input_next(&pipeline->input, limit))) {
		pipeline->sink.origin = pipeline->input.origin;
		if (unlikely(pipeline->why.on) && entry->kind != ENTRY_PAUSE) {
			why_take(&pipeline->why, entry);
			if (!pipeline->input.is_chosen)
				continue;
		}
		if (likely(entry->kind == ENTRY_EVENT))
			take_event(pipeline, format, &entry->event);
		else if (entry->kind == ENTRY_LOSS)
			take_loss(pipeline, &entry->loss);
		else
			return true;
	}
	return false;
}

static void finish_spans(struct pipeline *pipeline)
{
	const struct pairing_troubles troubles = pairing_finish(pipeline->pairing);
	const struct span_kind *kind;

	for (size_t i = 0; (kind = pairing_kind(pipeline->pairing, i)); i++)
		summary_take_kind(&pipeline->summary, kind);
	notes_on_spans(pipeline->pairing, &troubles);
}

void pipeline_end(struct pipeline *pipeline)
{
	const struct sink_format *format = pipeline->format;

	why_end(&pipeline->why);
	finish_spans(pipeline);
	flows_finish(&pipeline->flows);
	notes_on_flows(&pipeline->flows, &pipeline->summary.ways);
	if (format->summary) {
		if (pipeline->why.on)
			summary_take_states(&pipeline->summary, &pipeline->why.states);
		summary_finish(&pipeline->summary);
		format->summary(&pipeline->sink, &pipeline->summary);
	}
	if (format->end)
		format->end(&pipeline->sink);
}

/* Spans refer to the sources' types, and those to the registry. */
void pipeline_free(struct pipeline *pipeline)
{
	free(pipeline->sink.state);
	outbuf_free(&pipeline->out);
	summary_free(&pipeline->summary);
	why_free(&pipeline->why);
	flows_free(&pipeline->flows);
	pairing_free(pipeline->pairing);
	input_close(&pipeline->input);
	registry_free(&pipeline->registry);
	filter_free(&pipeline->filter);
}
