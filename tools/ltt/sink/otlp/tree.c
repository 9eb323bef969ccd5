// SPDX-License-Identifier: GPL-2.0
#include "sink/otlp/tree.h"

/* Beyond this, the span in which others have waited longest is settled where it is. */
#define WAITING_BYTES_MAX (4 << 20)

struct trace {
	struct otlp_id id;
	bool has_flow;
	size_t references;
};

/**
 * struct place - what decides a span's ids, beside the trace of the span around it
 * @id: its own
 * @around: the id of that span, or 0
 * @resource: its process
 * @trace: if its flow took it out of that span's trace; else zero
 * @flow_trace: if it is a step of a flow that others began; else zero
 * @flow_first: the first step of that flow
 */
struct place {
	uint64_t id, around;
	struct otlp_resource *resource;
	struct otlp_id trace, flow_trace;
	uint64_t flow_first;
};

/* A closed span that waits to hear the trace of the one around it. */
struct waiter {
	STAILQ_ENTRY(waiter) in_holder;
	struct place place;
	size_t size;
	char members[];
};

STAILQ_HEAD(waiter_queue, waiter);

/**
 * struct otlp_node - an open span, or a closed and settled one that is still around an open one
 * @place: as far as it is known
 * @id: for a trace that it begins
 * @around: while it is open
 * @trace: the one that it is in so far
 * @flow: held while it is open
 * @settled: @trace is final, and nothing waits in it
 * @references: one while it is open, and one for each node whose @around it is
 * @waiters: the closed spans inside it, at any depth
 * @by_age: among the tree's holders, while it has @waiters
 */
struct otlp_node {
	struct place place;
	struct otlp_id id;
	struct otlp_node *around;
	struct trace *trace;
	struct otlp_flow *flow;
	bool settled;
	size_t references;
	struct waiter_queue waiters;

	TAILQ_ENTRY(otlp_node) by_age;
};

void otlp_tree_init(struct otlp_tree *tree, struct outbuf *out)
{
	*tree = (struct otlp_tree){ .request.out = out };
	otlp_flows_init(&tree->flows);
	TAILQ_INIT(&tree->holders);
}

void otlp_tree_finish(struct otlp_tree *tree)
{
	otlp_request_finish(&tree->request);
	outbuf_free(&tree->text);
	otlp_ids_free(&tree->ids);
	otlp_flows_free(&tree->flows);
}

static struct trace *trace_new(struct otlp_id id)
{
	return xmemdup(&(struct trace){ .id = id }, sizeof(struct trace));
}

static void trace_put(struct trace *trace)
{
	if (trace && !--trace->references)
		free(trace);
}

static void set_trace(struct otlp_node *node, struct trace *trace)
{
	trace->references++;
	trace_put(node->trace);
	node->trace = trace;
}

static void node_put(struct otlp_node *node)
{
	if (node && !--node->references) {
		trace_put(node->trace);
		free(node);
	}
}

static void put_link(struct outbuf *out, struct otlp_id trace, uint64_t span)
{
	put_string(out, "\"links\":[{");
	otlp_put_ids(out, trace, span);
	put_string(out, "}],");
}

/* A parent must be in the same trace, so a relation that crosses traces becomes a link. */
static void write_span(struct otlp_tree *tree, const struct place *place,
		       struct otlp_id outer_trace, const char *members, size_t size)
{
	const struct otlp_id trace = place->trace.low ? place->trace : outer_trace;
	/* The span around a flow's first step may have become that step's child meanwhile. */
	const bool is_root = place->trace.low && !place->flow_first;
	const bool is_inside = place->around && !is_root && otlp_id_equals(trace, outer_trace);
	const bool is_with_flow = otlp_id_equals(trace, place->flow_trace);
	const uint64_t parent = is_inside	 ? place->around :
				place->trace.low ? place->flow_first :
						   0;
	struct outbuf *out = &tree->text;

	outbuf_clear(out);
	put_char(out, '{');
	otlp_put_ids(out, trace, place->id);
	put_char(out, ',');
	if (parent) {
		put_string(out, "\"parentSpanId\":\"");
		put_hex(out, parent, 16);
		put_string(out, "\",");
	}
	if (place->around && !is_inside)
		put_link(out, outer_trace, place->around);
	else if (place->flow_first && !is_with_flow)
		put_link(out, place->flow_trace, place->flow_first);
	put_bytes(out, members, size);
	put_char(out, '}');
	otlp_request_add(&tree->request, place->resource, out);
}

static void settle_in(struct otlp_tree *tree, struct otlp_node *node, struct trace *trace)
{
	struct waiter *waiter;

	set_trace(node, trace);
	node->settled = true;
	if (!STAILQ_EMPTY(&node->waiters))
		TAILQ_REMOVE(&tree->holders, node, by_age);
	while ((waiter = STAILQ_FIRST(&node->waiters))) {
		STAILQ_REMOVE_HEAD(&node->waiters, in_holder);
		write_span(tree, &waiter->place, trace->id, waiter->members, waiter->size);
		tree->waiting_bytes -= sizeof(*waiter) + waiter->size;
		free(waiter);
	}
}

static struct trace *inherited_trace(const struct otlp_node *node)
{
	while (!node->settled && node->around)
		node = node->around;
	return node->trace;
}

/* Leaves @node in the trace of the spans around it, which settles those too. */
static void settle(struct otlp_tree *tree, struct otlp_node *node)
{
	struct trace *trace = inherited_trace(node);

	for (; node && !node->settled; node = node->around)
		settle_in(tree, node, trace);
}

/* An ancestor that @node outlives may have joined a flow since @node began. */
static bool trace_has_flow(struct otlp_node *node)
{
	struct trace *trace;

	if (node->trace->has_flow)
		return true;
	trace = inherited_trace(node);
	for (; node && !node->settled; node = node->around)
		set_trace(node, trace);
	return trace->has_flow;
}

struct otlp_node *otlp_tree_open(struct otlp_tree *tree, struct otlp_node *around,
				 const struct thread *thread, int64_t time, const char *name)
{
	const struct otlp_id id = otlp_id_next(&tree->ids, thread, time, name);
	struct otlp_node *node = xmalloc(sizeof(*node));

	*node = (struct otlp_node){
		.place = { .id = id.low,
			   .around = around ? around->place.id : 0,
			   .resource = otlp_request_resource(&tree->request, thread->process) },
		.id = id,
		.around = around,
		.references = 1,
	};
	STAILQ_INIT(&node->waiters);
	if (around)
		around->references++;
	set_trace(node, around ? around->trace : trace_new(id));
	return node;
}

/* Takes @node, which is not settled, out of the trace of the span around it. */
static void move(struct otlp_tree *tree, struct otlp_node *node, struct otlp_id trace)
{
	node->place.trace = trace;
	settle_in(tree, node, trace_new(trace));
	node->trace->has_flow = true;
}

/* The flow goes on in the trace that @node is in. */
static void begin_flow(struct otlp_tree *tree, struct otlp_node *node, struct otlp_flow *flow)
{
	settle(tree, node);
	node->trace->has_flow = true;
	flow->trace = node->trace->id;
	flow->first = node->place.id;
}

/* If the flow's first step lay inside @node, then @node began the flow, and takes that role. */
static bool take_over(struct otlp_node *node, struct otlp_flow *flow)
{
	struct waiter *waiter = STAILQ_FIRST(&node->waiters);

	while (waiter && waiter->place.id != flow->first)
		waiter = STAILQ_NEXT(waiter, in_holder);
	if (!waiter)
		return false;
	flow->first = node->place.id;
	waiter->place.flow_trace = flow->trace;
	waiter->place.flow_first = flow->first;
	return true;
}

static void continue_flow(struct otlp_tree *tree, struct otlp_node *node, struct otlp_flow *flow)
{
	if (!take_over(node, flow)) {
		node->place.flow_trace = flow->trace;
		node->place.flow_first = flow->first;
	}
	if (!node->settled)
		move(tree, node, flow->trace);
	else if (!otlp_id_equals(node->trace->id, flow->trace))
		tree->num_strays++;
}

void otlp_tree_join(struct otlp_tree *tree, struct otlp_node *node, const struct value *value)
{
	struct otlp_flow *flow;

	if (node->flow)
		return;
	flow = otlp_flows_hold(&tree->flows, value);
	node->flow = flow;
	if (flow->first) {
		continue_flow(tree, node, flow);
	} else if (!trace_has_flow(node)) {
		begin_flow(tree, node, flow);
	} else if (!node->settled) {
		/* Otherwise a loop's span would make one trace of all the flows that it starts. */
		move(tree, node, node->id);
		begin_flow(tree, node, flow);
	} else {
		tree->num_strays++;
	}
}

bool otlp_tree_take_mark(struct otlp_tree *tree, struct otlp_node *around,
			 const struct value *value)
{
	struct otlp_flow *flow = otlp_flows_hold(&tree->flows, value);
	bool is_inside;

	if (!flow->first && !trace_has_flow(around))
		begin_flow(tree, around, flow);
	else if (otlp_id_equals(around->trace->id, flow->trace))
		settle(tree, around);
	is_inside = otlp_id_equals(around->trace->id, flow->trace);
	otlp_flows_release(&tree->flows, flow);
	return is_inside;
}

/* Hands a closed @node, and those that waited in it, to the span around it. */
static void pass_up(struct otlp_tree *tree, struct otlp_node *node, const struct outbuf *members)
{
	const size_t size = outbuf_size(members);
	struct waiter *waiter = xmalloc(sizeof(*waiter) + size);
	struct otlp_node *holder = node->around;

	waiter->place = node->place;
	waiter->size = size;
	memcpy(waiter->members, members->start, size);
	tree->waiting_bytes += sizeof(*waiter) + size;

	if (STAILQ_EMPTY(&holder->waiters))
		TAILQ_INSERT_TAIL(&tree->holders, holder, by_age);
	if (!STAILQ_EMPTY(&node->waiters))
		TAILQ_REMOVE(&tree->holders, node, by_age);
	STAILQ_CONCAT(&holder->waiters, &node->waiters);
	STAILQ_INSERT_TAIL(&holder->waiters, waiter, in_holder);
	while (tree->waiting_bytes > WAITING_BYTES_MAX)
		settle(tree, TAILQ_FIRST(&tree->holders));
}

void otlp_tree_close(struct otlp_tree *tree, struct otlp_node *node, const struct outbuf *members)
{
	struct otlp_node *around = node->around;

	/* Spans that outlive it need its trace, and must not keep all its ancestors in memory. */
	if (node->references > 1 || !around || around->settled)
		settle(tree, node);
	if (around && !around->settled)
		pass_up(tree, node, members);
	else
		write_span(tree, &node->place, (around ?: node)->trace->id, members->start,
			   outbuf_size(members));

	if (node->flow)
		otlp_flows_release(&tree->flows, node->flow);
	node->around = NULL;
	node_put(around);
	node_put(node);
}
