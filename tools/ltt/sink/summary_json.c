// SPDX-License-Identifier: GPL-2.0
/* A summary as JSON, one object a line. */
#include <math.h>

#include "sink/groups_json.h"
#include "sink/json_keys.h"
#include "sink/sink.h"
#include "sink/span_json.h"
#include "sink/split_json.h"
#include "sink/ways_json.h"

static void write_tally(struct outbuf *out, const struct summary *summary,
			const struct tally *tally)
{
	double rate = summary_rate(summary, tally);

	json_number(out, "count", tally->count);
	json_key(out, "per_second");
	if (isnan(rate))
		put_string(out, "null");
	else
		put_real(out, rate, false);
	json_number(out, "bytes", tally->bytes);
}

static void write_total(struct outbuf *out, const struct summary *summary)
{
	put_string(out, "{\"type\":\"total\"");
	write_tally(out, summary, &summary->tally);
	json_number_or_null(out, "begin_ns", summary->has_times, summary->begin);
	json_number_or_null(out, "end_ns", summary->has_times, summary->end);
	json_number(out, "lost_events", summary->lost_events);
	json_number(out, "lost_packets", summary->lost_packets);
	json_end_line(out);
}

static void write_event(struct outbuf *out, const struct summary *summary,
			const struct event_summary *event)
{
	put_string(out, "{\"type\":\"event\",");
	render_name_json(out, event->name->text);
	write_tally(out, summary, &event->tally);
	json_end_line(out);
}

static void write_process(struct outbuf *out, const struct summary *summary,
			  const struct process_summary *row)
{
	const struct process *process = row->process;

	put_string(out, "{\"type\":\"process\"");
	json_id(out, "pid", process->pid);
	json_string(out, "comm", process->name.text);
	json_string(out, "hostname", process->hostname);
	json_number_or_null(out, "pid_ns", process->pid_ns, process->pid_ns);
	write_tally(out, summary, &row->tally);
	json_end_line(out);
}

static void write_thread(struct outbuf *out, const struct life *life)
{
	put_string(out, "{\"type\":\"thread\"");
	json_id(out, "pid", life->thread->process->pid);
	json_id(out, "tid", life->thread->tid);
	json_string(out, "comm", life->comm.text);
	json_string(out, "hostname", life->thread->process->hostname);
	json_number(out, "total_ns", split_total(&life->split));
	split_json_put(out, &life->split);
	json_key(out, "exit");
	if (life->exited) {
		put_string(out, "{\"time_ns\":");
		put_signed(out, life->exit_time);
		json_number(out, "code", life->exit.code);
		json_number(out, "signal", life->exit.signal);
		put_char(out, '}');
	} else {
		put_string(out, "null");
	}
	json_end_line(out);
}

static void write_span(struct outbuf *out, const struct span *span, unsigned int depth)
{
	span_json_open(out, span);
	json_key(out, "longest_step");
	if (span->longest && depth < SUMMARY_DEPTH_MAX)
		write_span(out, span->longest, depth + 1);
	else
		put_string(out, "null");
	put_char(out, '}');
}

static void write_list(struct outbuf *out, const char *name, const struct span_list *list)
{
	json_key(out, name);
	put_char(out, '[');
	for (size_t i = 0; i < list->count; i++) {
		put_string(out, i ? "," : "");
		write_span(out, list->items[i], 0);
	}
	put_char(out, ']');
}

static void write_histogram(struct outbuf *out, const struct durations *durations)
{
	struct histogram histogram;

	durations_histogram(durations, &histogram);
	put_string(out, ",\"histogram\":[");
	for (size_t i = 0; i < histogram.num_rows; i++) {
		put_string(out, i ? ",{\"from_ns\":" : "{\"from_ns\":");
		put_unsigned(out, histogram.rows[i].from);
		json_number(out, "to_ns", histogram.rows[i].to);
		json_number(out, "count", histogram.rows[i].count);
		put_char(out, '}');
	}
	put_char(out, ']');
}

static void write_spans(struct outbuf *out, const struct summary *summary,
			const struct span_summary *spans)
{
	static const struct split no_time;
	const struct durations *durations = &spans->times.durations;
	bool any = durations->count;

	put_string(out, "{\"type\":\"span\"");
	json_string(out, "name", spans->kind->name);
	json_number(out, "count", durations->count);
	json_number(out, "unfinished", spans->times.num_unfinished);
	json_number(out, "unbegun", spans->kind->num_unbegun);
	json_number(out, "lossy", spans->num_lossy);
	json_number(out, "total_ns", spans->times.total);
	json_number(out, "self_ns", spans->times.self);
	if (summary->has_states)
		split_json_put(out, spans->split ?: &no_time);
	json_number_or_null(out, "min_ns", any, durations->min);
	json_number_or_null(out, "p50_ns", any, spans->times.p50);
	json_number_or_null(out, "p99_ns", any, spans->times.p99);
	json_number_or_null(out, "max_ns", any, durations->max);
	write_histogram(out, durations);
	write_list(out, "slowest", &spans->slowest);
	write_list(out, "oldest_unfinished", &spans->unfinished);
	json_end_line(out);
}

static void write_counter(struct outbuf *out, const struct event_summary *event)
{
	static const struct value none = { .type = VALUE_NULL };
	const struct counter *counter = event->counter;
	const struct value mean = counter->count ? counter_mean(counter) : none;

	put_string(out, "{\"type\":\"counter\"");
	json_string(out, "name", event->name->text);
	json_number(out, "count", counter->count);
	json_number(out, "nan", counter->num_nan);
	json_key(out, "min");
	render_value_json(out, counter->count ? &counter->min : &none);
	json_key(out, "mean");
	render_value_json(out, &mean);
	json_key(out, "max");
	render_value_json(out, counter->count ? &counter->max : &none);
	json_end_line(out);
}

static void write_summary(struct sink *sink, const struct summary *summary)
{
	struct outbuf *out = sink->out;

	write_total(out, summary);
	if (summary->groups.num_operands) {
		groups_json_write(out, &summary->groups);
		return;
	}
	for (size_t i = 0; i < summary->num_events; i++)
		write_event(out, summary, summary->events[i]);
	for (size_t i = 0; i < summary->num_processes; i++)
		write_process(out, summary, summary->processes[i]);
	for (size_t i = 0; i < summary->num_lives; i++)
		write_thread(out, summary->lives[i]);
	for (size_t i = 0; i < summary->num_spans; i++)
		write_spans(out, summary, summary->spans[i]);
	for (size_t i = 0; i < summary->num_counters; i++)
		write_counter(out, summary->counters[i]);
	ways_json_write(out, &summary->ways);
}

const struct sink_format sink_summary_json = {
	.user = SINK_STATS,
	.option = "json",
	.help = "one object a line: total, event, process, thread, span,\n"
		"\tcounter or flow; with --by, total or group",
	.summary = write_summary,
};
