// SPDX-License-Identifier: GPL-2.0
#include "event/flows.h"

#include <sys/param.h>

#define FLOWS_BYTES_MAX (64 << 20)
/* Beside a flow itself: its entry in the map, and malloc()'s share. */
#define FLOW_BYTES_EXTRA 80
#define OMITTED SIZE_MAX

struct live_flow {
	struct flow flow;
	uint64_t number;
	size_t num_open; /* spans, which point to it */
	size_t bytes;

	TAILQ_ENTRY(live_flow) by_rest;
};

/* What an open span knows of its flow. */
struct flow_tie {
	struct live_flow *live;
	size_t index; /* of its step, or OMITTED */
	struct flow_place place;
};

void flows_init(struct flows *flows, struct registry *registry, flow_handler *handler,
		void *context)
{
	*flows = (struct flows){
		.shortest_rest = UINT64_MAX,
		.registry = registry,
		.handler = handler,
		.context = context,
		.now = INT64_MIN,
		.lost_until = INT64_MIN,
	};
	TAILQ_INIT(&flows->idle);
}

void flows_free(struct flows *flows)
{
	outbuf_free(&flows->key);
	map_clear(&flows->process_names);
	map_clear(&flows->by_value);
}

static void charge(struct flows *flows, struct live_flow *live, size_t bytes)
{
	live->bytes += bytes;
	flows->bytes += bytes;
}

static void hand_over(struct flows *flows, struct live_flow *live)
{
	if (flows->handler) {
		flow_arrange(&live->flow);
		flows->handler(&live->flow, flows->context);
	}
	TAILQ_REMOVE(&flows->idle, live, by_rest);
	flows->bytes -= live->bytes;
	free(live->flow.steps);
	map_remove(&flows->by_value, live);
}

static void make_room(struct flows *flows)
{
	struct live_flow *live;

	while (flows->bytes > FLOWS_BYTES_MAX && (live = TAILQ_FIRST(&flows->idle))) {
		flows->num_retired++;
		flows->shortest_rest =
			MIN(flows->shortest_rest, (uint64_t)flows->now - live->flow.end);
		hand_over(flows, live);
	}
}

/* The flow is then not among the idle ones, until release(). */
static struct live_flow *hold(struct flows *flows, const struct value *value, int64_t time)
{
	struct live_flow *live;

	outbuf_clear(&flows->key);
	value_put_key(&flows->key, value);
	live = map_obtain(&flows->by_value, flows->key.start, outbuf_size(&flows->key),
			  sizeof(*live));
	if (!live->number) {
		live->number = ++flows->count;
		live->flow = (struct flow){ .value = *value, .begin = time, .end = time };
		/* The flow may outlast the event's type, which owns these two. */
		live->flow.value.name = NULL;
		live->flow.value.label = NULL;
		live->flow.value.is_enum = false;
		if (value_has_data(value))
			live->flow.value.data = map_key(live);
		charge(flows, live, FLOW_BYTES_EXTRA + sizeof(*live) + outbuf_size(&flows->key));
	} else if (!live->num_open) {
		TAILQ_REMOVE(&flows->idle, live, by_rest);
	}
	live->num_open++;
	make_room(flows);
	return live;
}

static void release(struct flows *flows, struct live_flow *live)
{
	if (!--live->num_open)
		TAILQ_INSERT_TAIL(&flows->idle, live, by_rest);
}

/* Returns its index. Flows with open spans cannot make room, so those may have none left. */
static size_t add_step(struct flows *flows, struct live_flow *live, struct flow_step step)
{
	struct flow *flow = &live->flow;
	const size_t count = flow->num_steps;

	if (!flows->handler || count == FLOW_STEPS_MAX ||
	    (count && flows->bytes > FLOWS_BYTES_MAX)) {
		flow->num_omitted++;
		return OMITTED;
	}
	/* As xgrow() does it */
	if (!(count & (count - 1)))
		charge(flows, live, MAX(count, 1) * sizeof(step));
	step.arrival = count;
	step.process_name = map_key(
		map_obtain_string(&flows->process_names, step.thread->process->name.text, 0));
	APPEND(flow->steps, flow->num_steps, step);
	return count;
}

static struct flow_tie begin_step(struct flows *flows, const struct value *value,
				  struct flow_step step)
{
	struct live_flow *live = hold(flows, value, step.begin);
	struct flow *flow = &live->flow;
	const struct flow_place place = { live->number, step.begin > flow->begin };

	flow->begin = MIN(flow->begin, step.begin);
	flow->end = MAX(flow->end, step.begin);
	flow->lossy |= flow->begin <= flows->lost_until;
	return (struct flow_tie){ live, add_step(flows, live, step), place };
}

/* Lists and structs name no flow. */
static bool is_usable(const struct value *value)
{
	return value && value->type < VALUE_NULL;
}

struct flow_place flows_take_mark(struct flows *flows, const struct event *event,
				  const struct value *value)
{
	struct flow_tie tie;

	if (!is_usable(value) || event->time == EVENT_NO_TIME)
		return (struct flow_place){};
	flows->now = MAX(flows->now, event->time);
	tie = begin_step(flows, value,
			 (struct flow_step){ .name = registry_name(flows->registry, event)->text,
					     .thread = registry_thread(flows->registry, event),
					     .begin = event->time,
					     .end = event->time,
					     .is_mark = true });
	release(flows, tie.live);
	return tie.place;
}

void flows_take_begin(struct flows *flows, struct span *span, const struct value *value)
{
	if (!is_usable(value))
		return;
	flows->now = MAX(flows->now, span->begin);
	span->flow = xmalloc(sizeof(*span->flow));
	*span->flow = begin_step(flows, value,
				 (struct flow_step){ .name = span->kind->name,
						     .thread = span->thread,
						     .begin = span->begin,
						     .end = FLOW_UNFINISHED });
}

static void end_step(struct flow *flow, size_t index, const struct span *span)
{
	struct flow_step ignored = {}, *step = index == OMITTED ? &ignored : &flow->steps[index];

	if (span->kind->phantom) {
		step->name = span->first.type->known->text;
		step->end = span->begin;
		step->is_mark = true;
		return;
	}
	flow->lossy |= span->lossy;
	step->concurrent = span->concurrent;
	if (span->state == SPAN_FINISHED) {
		step->end = span->end;
		flow->end = MAX(flow->end, span->end);
	} else {
		flow->unfinished = true;
	}
}

struct flow_place flows_take_span(struct flows *flows, struct span *span)
{
	struct flow_tie tie;

	flows->now = MAX(flows->now, span->end);
	/* A span may learn its flow on the way, and give it at its end. */
	if (!span->flow && !span->kind->begin)
		flows_take_begin(flows, span,
				 meanings_find(&span->last.type->meanings, &span->last.fields,
					       MEANING_FLOW));
	if (!span->flow)
		return (struct flow_place){};
	tie = *span->flow;
	free(span->flow);
	span->flow = NULL;
	end_step(&tie.live->flow, tie.index, span);
	release(flows, tie.live);
	return tie.place;
}

void flows_take_loss(struct flows *flows, const struct loss *loss)
{
	flows->lost_until = MAX(flows->lost_until, loss->until);
}

void flows_finish(struct flows *flows)
{
	while (!TAILQ_EMPTY(&flows->idle))
		hand_over(flows, TAILQ_FIRST(&flows->idle));
}
