// SPDX-License-Identifier: GPL-2.0
#include "sink/span_json.h"

#include "sink/json_keys.h"
#include "sink/split_json.h"

void span_json_open(struct outbuf *out, const struct span *span)
{
	put_string(out, "{\"name\":");
	render_string_json(out, span->kind->name);
	json_number_or_null(out, "time_ns", true, span->begin);
	json_number_or_null(out, "duration_ns", span->state == SPAN_FINISHED, span_duration(span));
	json_number_or_null(out, "self_ns", span->state == SPAN_FINISHED, span_self_time(span));
	if (span->account)
		split_json_put(out, &span->account->split);
	json_id(out, "pid", span->pid);
	json_id(out, "tid", span->tid);
	json_string(out, "comm", span->comm.text);
	json_key(out, "fields");
	render_values_json(out, &span->first.fields);
	json_key(out, "end_fields");
	render_values_json(out, &span->last.fields);
	json_bool(out, "lossy", span->lossy);
	json_key(out, "steps");
	put_char(out, '[');
	for (size_t i = 0; i < span->num_steps; i++) {
		put_string(out, i ? ",{\"name\":" : "{\"name\":");
		render_string_json(out, span->steps[i].kind->name);
		json_number(out, "count", span->steps[i].count);
		json_number(out, "total_ns", span->steps[i].total);
		put_char(out, '}');
	}
	put_char(out, ']');
}

void span_json_put_times(struct outbuf *out, const struct span_times *times)
{
	const bool any = times->durations.count;

	json_number(out, "unfinished", times->num_unfinished);
	json_number(out, "total_ns", times->total);
	json_number(out, "self_ns", times->self);
	json_number_or_null(out, "min_ns", any, times->durations.min);
	json_number_or_null(out, "p50_ns", any, times->p50);
	json_number_or_null(out, "p99_ns", any, times->p99);
	json_number_or_null(out, "max_ns", any, times->durations.max);
}
