// SPDX-License-Identifier: GPL-2.0
#include "commands/delivery.h"

void deliver_opening(struct span *span, struct span *around, void *context)
{
	struct pipeline *pipeline = context;

	pipeline->sink.around = around;
	pipeline->format->opened(&pipeline->sink, span);
}

void deliver_span(struct span *span, void *context)
{
	struct pipeline *pipeline = context;
	const struct sink_format *format = pipeline->format;

	if (!format->span && !format->summary)
		return;
	pipeline->num_spans += !span->kind->phantom;
	if (unlikely(flows_may_have(span)))
		pipeline->sink.flow = flows_take_span(&pipeline->flows, span);
	if (format->summary)
		summary_take_span(&pipeline->summary, span);
	if (unlikely(pipeline->summary.groups.num_operands))
		groups_take_span(&pipeline->summary.groups, span);
	if (format->span)
		format->span(&pipeline->sink, span);
	pipeline->sink.flow.number = 0;
}

void deliver_tally(const struct name *name, const struct process *process, int64_t time,
		   uint64_t size, void *context)
{
	struct pipeline *pipeline = context;

	if (pipeline->format->summary)
		summary_count_event(&pipeline->summary, name, process, time, size);
}

void deliver_loss(const struct loss *loss, void *context)
{
	struct pipeline *pipeline = context;

	flows_take_loss(&pipeline->flows, loss);
	summary_take_loss(&pipeline->summary, loss);
	if (pipeline->format->loss)
		pipeline->format->loss(&pipeline->sink, loss);
}

void deliver_stretch(const struct stretch *stretch, struct span *around, void *context)
{
	struct pipeline *pipeline = context;

	pipeline->sink.around = around;
	pipeline->format->stretch(&pipeline->sink, stretch);
}

void deliver_flow(const struct flow *flow, void *context)
{
	struct pipeline *pipeline = context;

	summary_take_flow(&pipeline->summary, flow);
}

void deliver_fields(struct pipeline *pipeline, const struct event *event,
		    const struct event_role *role)
{
	const struct value *flow = event_field(event, MEANING_FLOW);
	const struct value *sample = counter_sample(event);

	if (sample && pipeline->format->summary)
		summary_take_sample(&pipeline->summary, event, sample);
	if (flow && role->effects & PAIRING_BEGAN)
		flows_take_begin(&pipeline->flows, role->newest, flow);
	else if (flow && !(role->effects & PAIRING_ENDED))
		pipeline->sink.flow = flows_take_mark(&pipeline->flows, event, flow);
}
