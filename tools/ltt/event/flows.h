/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Gathers spans and marks into flows. Nothing says that a step is a flow's last, so a flow is
 * over when the trace is, or when it has been idle longest and its room is needed.
 */
#ifndef LTT_FLOWS_H
#define LTT_FLOWS_H

#include "event/flow.h"
#include "event/span.h"

/* Gets each flow once, arranged. It lasts until the handler returns. */
typedef void flow_handler(const struct flow *flow, void *context);

/**
 * struct flow_place - where a step belongs. Zeroed, it is in no flow.
 * @number: the flow's, from 1
 * @follows: a step of that flow began earlier
 */
struct flow_place {
	uint64_t number;
	bool follows;
};

TAILQ_HEAD(flow_queue, live_flow);

/**
 * struct flows - Use flows_init().
 * @num_retired: flows that were ended to make room
 * @shortest_rest: the least time that any of those had been idle
 */
struct flows {
	uint64_t num_retired, shortest_rest;

	/* private: */
	struct registry *registry;
	flow_handler *handler;
	void *context;
	struct map by_value;
	struct flow_queue idle; /* those with no open span, the longest idle first */
	struct map process_names;
	struct outbuf key;
	size_t bytes;
	uint64_t count;
	int64_t now, lost_until;
};

/* @handler may be NULL, and no steps are kept then. */
void flows_init(struct flows *flows, struct registry *registry, flow_handler *handler,
		void *context);
/* Frees what the names of flows' steps point to. */
void flows_free(struct flows *flows);

/* These two are for an event, or a span that has just begun, whose field "flow" is @value. */
struct flow_place flows_take_mark(struct flows *flows, const struct event *event,
				  const struct value *value);
void flows_take_begin(struct flows *flows, struct span *span, const struct value *value);

static inline bool flows_may_have(const struct span *span)
{
	return span->flow || (span->last.type && !meanings_lack(&span->last.type->meanings,
								MEANING_BIT(MEANING_FLOW)));
}

/* For a span that is no longer open, if flows_may_have() it. */
struct flow_place flows_take_span(struct flows *flows, struct span *span);
void flows_take_loss(struct flows *flows, const struct loss *loss);
/* Hands over the rest, after the last span. */
void flows_finish(struct flows *flows);

#endif
