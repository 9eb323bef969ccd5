// SPDX-License-Identifier: GPL-2.0
#include "sink/otlp/flows.h"

#define FLOWS_BYTES_MAX (20 << 20)
/* Beside a flow and its key: its entry in the map, and malloc()'s share. */
#define FLOW_BYTES_EXTRA 56

void otlp_flows_init(struct otlp_flows *flows)
{
	*flows = (struct otlp_flows){};
	TAILQ_INIT(&flows->idle);
}

void otlp_flows_free(struct otlp_flows *flows)
{
	outbuf_free(&flows->key);
	map_clear(&flows->by_value);
}

static void make_room(struct otlp_flows *flows)
{
	struct otlp_flow *flow;

	while (flows->bytes > FLOWS_BYTES_MAX && (flow = TAILQ_FIRST(&flows->idle))) {
		TAILQ_REMOVE(&flows->idle, flow, by_rest);
		flows->bytes -= flow->bytes;
		flows->num_forgotten++;
		map_remove(&flows->by_value, flow);
	}
}

struct otlp_flow *otlp_flows_hold(struct otlp_flows *flows, const struct value *value)
{
	struct otlp_flow *flow;

	outbuf_clear(&flows->key);
	value_put_key(&flows->key, value);
	flow = map_obtain(&flows->by_value, flows->key.start, outbuf_size(&flows->key),
			  sizeof(*flow));
	if (!flow->bytes) {
		flow->bytes = FLOW_BYTES_EXTRA + sizeof(*flow) + outbuf_size(&flows->key);
		flows->bytes += flow->bytes;
		make_room(flows);
	} else if (!flow->num_holds) {
		TAILQ_REMOVE(&flows->idle, flow, by_rest);
	}
	flow->num_holds++;
	return flow;
}

void otlp_flows_release(struct otlp_flows *flows, struct otlp_flow *flow)
{
	if (!--flow->num_holds)
		TAILQ_INSERT_TAIL(&flows->idle, flow, by_rest);
}
