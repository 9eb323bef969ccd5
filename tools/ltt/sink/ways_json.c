// SPDX-License-Identifier: GPL-2.0
#include "sink/ways_json.h"

#include "sink/json_keys.h"

/* With no comma before it, so that it can begin an object. */
static void put_times(struct outbuf *out, const struct times *times)
{
	const struct durations *durations = &times->durations;
	const bool any = durations->count;

	put_string(out, "\"count\":");
	put_unsigned(out, durations->count);
	json_number(out, "total_ns", times->total);
	json_number_or_null(out, "min_ns", any, durations->min);
	json_number_or_null(out, "p50_ns", any, durations_percentile(durations, 50));
	json_number_or_null(out, "p99_ns", any, durations_percentile(durations, 99));
	json_number_or_null(out, "max_ns", any, durations->max);
}

static void put_waits(struct outbuf *out, const struct times *waits)
{
	put_string(out, ",\"wait\":{");
	put_times(out, waits);
	put_char(out, '}');
}

static void begin_step(struct outbuf *out, const struct flow_step *step, bool is_first)
{
	put_string(out, is_first ? "{\"name\":" : ",{\"name\":");
	render_string_json(out, step->name);
	json_bool(out, "mark", step->is_mark);
	json_number(out, "depth", step->depth);
	json_string(out, "comm", step->process_name);
}

static void put_stage(struct outbuf *out, const struct stage *stage, bool is_first)
{
	begin_step(out, &stage->model, is_first);
	json_id(out, "pid", stage->one_process ? stage->model.thread->process->pid : EVENT_UNKNOWN);
	put_char(out, ',');
	put_times(out, &stage->times);
	put_waits(out, &stage->waits);
	put_char(out, '}');
}

static void put_flow(struct outbuf *out, const struct flow *flow)
{
	put_string(out, "{\"flow\":");
	render_value_json(out, &flow->value);
	json_number_or_null(out, "time_ns", true, flow->begin);
	json_number(out, "duration_ns", flow_duration(flow));
	json_number(out, "wait_ns", flow->wait);
	json_bool(out, "lossy", flow->lossy);
	json_number(out, "omitted_steps", flow->num_omitted);
	put_string(out, ",\"steps\":[");
	for (size_t i = 0; i < flow->num_steps; i++) {
		const struct flow_step *step = &flow->steps[i];

		begin_step(out, step, !i);
		json_id(out, "pid", step->thread->process->pid);
		json_id(out, "tid", step->thread->tid);
		json_number_or_null(out, "time_ns", true, step->begin);
		json_number(out, "duration_ns", flow_step_duration(step));
		json_number_or_null(out, "wait_ns", step->wait != FLOW_NO_WAIT, step->wait);
		put_char(out, '}');
	}
	put_string(out, "]}");
}

static void write_way(struct outbuf *out, const struct way *way)
{
	put_string(out, "{\"type\":\"flow\",");
	put_times(out, &way->times);
	json_number(out, "unfinished", way->num_unfinished);
	json_number(out, "lossy", way->num_lossy);
	json_number(out, "omitted_steps", way->num_omitted);
	put_waits(out, &way->waits);
	put_string(out, ",\"steps\":[");
	for (size_t i = 0; i < way->num_stages; i++)
		put_stage(out, &way->stages[i], !i);
	put_string(out, "],\"slowest\":[");
	for (size_t i = 0; i < way->num_slowest; i++) {
		put_string(out, i ? "," : "");
		put_flow(out, way->slowest[i]);
	}
	put_char(out, ']');
	json_end_line(out);
}

void ways_json_write(struct outbuf *out, const struct ways *ways)
{
	for (size_t i = 0; i < ways->count; i++)
		write_way(out, ways->items[i]);
}
