/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The end of a pipeline: hands what has been chosen and paired to the flows, the summary and the
 * sink. These are the functions of a struct choice_ops, and each @context is the pipeline.
 */
#ifndef LTT_DELIVERY_H
#define LTT_DELIVERY_H

#include "commands/pipeline.h"

void deliver_opening(struct span *span, struct span *around, void *context);
void deliver_span(struct span *span, void *context);
void deliver_tally(const struct name *name, const struct process *process, int64_t time,
		   uint64_t size, void *context);
void deliver_loss(const struct loss *loss, void *context);
void deliver_stretch(const struct stretch *stretch, struct span *around, void *context);
void deliver_flow(const struct flow *flow, void *context);

/* For an event that may be a step of a flow, or a sample of a counter. */
void deliver_fields(struct pipeline *pipeline, const struct event *event,
		    const struct event_role *role);

static inline void deliver_event(const struct event *event, const struct event_role *role,
				 void *context)
{
	struct pipeline *pipeline = context;
	const struct sink_format *format = pipeline->format;
	struct summary *summary = &pipeline->summary;

	if (format->summary)
		summary_take_event(summary, event);
	if (unlikely(summary->groups.num_operands))
		groups_take_event(&summary->groups, registry_name(summary->registry, event), event,
				  role->effects);
	if (unlikely(!meanings_lack(&event->type->meanings, MEANINGS_OF_MARKS)) &&
	    (format->span || format->summary))
		deliver_fields(pipeline, event, role);
	if (format->event) {
		pipeline->sink.around = role->around;
		format->event(&pipeline->sink, event, role->effects || role->took_switch);
	}
	pipeline->sink.flow.number = 0;
}

#endif
