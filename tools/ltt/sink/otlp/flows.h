/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Remembers which trace each recent flow is. event/flows.c tells a sink of a span's flow only
 * when the span is over, and the spans inside it need to know before that.
 */
#ifndef LTT_OTLP_FLOWS_H
#define LTT_OTLP_FLOWS_H

#include <sys/queue.h>

#include "sink/otlp/id.h"

/**
 * struct otlp_flow - zeroed when it is first held
 * @trace: its id
 * @first: the id of the span that is its first step, or that has that as an event
 */
struct otlp_flow {
	struct otlp_id trace;
	uint64_t first;

	/* private: */
	size_t num_holds, bytes;

	TAILQ_ENTRY(otlp_flow) by_rest;
};

TAILQ_HEAD(otlp_flow_queue, otlp_flow);

/**
 * struct otlp_flows - Use otlp_flows_init().
 * @num_forgotten: flows that made room for others
 */
struct otlp_flows {
	uint64_t num_forgotten;

	/* private: */
	struct map by_value;
	struct otlp_flow_queue idle; /* those that are not held, the longest idle first */
	struct outbuf key;
	size_t bytes;
};

void otlp_flows_init(struct otlp_flows *flows);
void otlp_flows_free(struct otlp_flows *flows);

/* The flow with this value, which is not forgotten before otlp_flows_release(). */
struct otlp_flow *otlp_flows_hold(struct otlp_flows *flows, const struct value *value);
void otlp_flows_release(struct otlp_flows *flows, struct otlp_flow *flow);

#endif
