// SPDX-License-Identifier: GPL-2.0
#include "sink/report/data.h"

#include <signal.h>
#include <sys/param.h>

#include "sink/render.h"
#include "sink/report/instances.h"

/* The bytes that each list may take. With the page itself, they stay under 5 MB. */
#define INSTANCES_ROOM 2400000
#define SPANS_ROOM 1400000
#define FLOWS_ROOM 300000
#define COUNTERS_ROOM 300000
#define THREADS_ROOM 100000
#define TABLE_ROOM 50000 /* for each of the four others */

#define KINDS_MAX 1000
/* Only so many kinds, and so many counters, have the finest columns. */
#define FINE_SERIES_MAX 30
#define COARSE_COLUMNS_MAX 40
#define SIGNALS_MAX 10

enum series_type {
	SERIES_COUNTS,
	SERIES_VALUES,
	SERIES_DURATIONS,
};

static void put_double(struct json_writer *writer, double value)
{
	writer_key(writer, NULL);
	put_real(&writer->item, value, false);
}

static void put_column(struct json_writer *writer, const struct column *column,
		       enum series_type type)
{
	writer_open(writer, NULL, '[');
	writer_number(writer, NULL, column->index);
	writer_number(writer, NULL, column->count);
	if (type == SERIES_VALUES) {
		put_double(writer, column->min);
		put_double(writer, column->mean);
		put_double(writer, column->max);
	} else if (type == SERIES_DURATIONS) {
		writer_number(writer, NULL, column->bins.first);
		for (uint32_t i = 0; i < column->bins.count; i++)
			writer_number(writer, NULL, column->bins.counts[i]);
	}
	writer_close(writer, ']');
}

static void put_series(struct json_writer *writer, const char *key, const struct report *report,
		       struct series *series, enum series_type type)
{
	series_fit(series, report->end,
		   writer->count < FINE_SERIES_MAX ? SERIES_COLUMNS_MAX : COARSE_COLUMNS_MAX);
	writer_open(writer, key, '{');
	writer_number(writer, "width", UINT64_C(1) << series->shift);
	writer_open(writer, "columns", '[');
	for (size_t i = 0; i < series->count; i++)
		put_column(writer, &series->columns[i], type);
	writer_close(writer, ']');
	writer_close(writer, '}');
}

static void write_total(struct json_writer *writer, struct report *report,
			const struct summary *summary)
{
	writer_name(writer, "version", LTT_VERSION);
	writer_number(writer, "count", summary->tally.count);
	writer_number(writer, "lost_events", summary->lost_events);
	writer_number(writer, "lost_packets", summary->lost_packets);
	writer_bool(writer, "has_states", summary->has_states);
	writer_time(writer, "begin", report->has_times ? report->begin : writer->origin);
	writer_time(writer, "end", report->has_times ? report->end : writer->origin);
	if (report->has_times)
		writer_wall_time(writer, "wall", report->begin, true);
	put_series(writer, "rate", report, &report->events, SERIES_COUNTS);
	put_series(writer, "lost", report, &report->lost, SERIES_VALUES);
	writer_flush(writer);
}

static void put_percentiles(struct json_writer *writer, const struct durations *durations)
{
	writer_number(writer, "count", durations->count);
	writer_number(writer, "min", durations->min);
	writer_number(writer, "p50", durations_percentile(durations, 50));
	writer_number(writer, "p99", durations_percentile(durations, 99));
	writer_number(writer, "max", durations->max);
}

static void put_histogram(struct json_writer *writer, const struct durations *durations)
{
	struct histogram histogram;

	durations_histogram(durations, &histogram);
	writer_open(writer, "histogram", '[');
	for (size_t i = 0; i < histogram.num_rows; i++) {
		writer_open(writer, NULL, '[');
		writer_number(writer, NULL, histogram.rows[i].from);
		writer_number(writer, NULL, histogram.rows[i].to);
		writer_number(writer, NULL, histogram.rows[i].count);
		writer_close(writer, ']');
	}
	writer_close(writer, ']');
}

static void put_kind(struct json_writer *writer, struct report *report,
		     const struct span_summary *spans)
{
	struct latency *latency = report_latency(report, spans->kind);

	writer_name(writer, "name", spans->kind->name);
	put_percentiles(writer, &spans->times.durations);
	writer_number(writer, "total", spans->times.total);
	writer_number(writer, "self", spans->times.self);
	writer_number(writer, "unfinished", spans->times.num_unfinished);
	writer_number(writer, "unbegun", spans->kind->num_unbegun);
	writer_number(writer, "lossy", spans->num_lossy);
	writer_parts(writer, spans->split);
	put_histogram(writer, &spans->times.durations);
	put_series(writer, "latency", report, &latency->series, SERIES_DURATIONS);
	latency_finish(latency, MAX(report->num_kinds, 1));
}

static void put_flow(struct json_writer *writer, const struct flow *flow)
{
	writer_open(writer, NULL, '{');
	render_value_text(&writer->text, &flow->value);
	writer_text(writer, "value");
	writer_wall_time(writer, "wall", flow->begin, false);
	writer_number(writer, "ns", flow_duration(flow));
	writer_number(writer, "wait", flow->wait);
	writer_bool(writer, "lossy", flow->lossy);
	writer_open(writer, "steps", '{');
	writer_open(writer, "items", '[');
	for (const struct flow_step *step = flow->steps; step != flow->steps + flow->num_steps;
	     step++) {
		writer_open(writer, NULL, '{');
		writer_name(writer, "name", step->name);
		writer_thread(writer, step->process_name, step->thread->process->pid,
			      step->thread->tid);
		writer_number(writer, "depth", step->depth);
		writer_number(writer, "at", (uint64_t)step->begin - flow->begin);
		if (!step->is_mark)
			writer_number(writer, "ns", flow_step_duration(step));
		writer_number(writer, "wait", step->wait == FLOW_NO_WAIT ? 0 : step->wait);
		writer_close(writer, '}');
	}
	writer_close(writer, ']');
	writer_number(writer, "omitted", flow->num_omitted);
	writer_close(writer, '}');
	writer_close(writer, '}');
}

static void put_way(struct json_writer *writer, const struct way *way)
{
	writer_open(writer, "stages", '[');
	for (size_t i = 0; i < way->num_stages; i++)
		writer_name(writer, NULL, way->stages[i].model.name);
	writer_close(writer, ']');
	put_percentiles(writer, &way->times.durations);
	writer_number(writer, "unfinished", way->num_unfinished);
	writer_open(writer, "slowest", '[');
	for (size_t i = 0; i < way->num_slowest; i++)
		put_flow(writer, way->slowest[i]);
	writer_close(writer, ']');
}

static void put_sample(struct json_writer *writer, const char *key, struct value value)
{
	render_value_text(&writer->text, &value);
	writer_text(writer, key);
}

static void put_counter(struct json_writer *writer, struct report *report,
			const struct event_summary *event)
{
	const struct counter *counter = event->counter;

	writer_name(writer, "name", event->name->text);
	writer_number(writer, "count", counter->count);
	writer_number(writer, "nan", counter->num_nan);
	if (counter->count) {
		put_sample(writer, "min", counter->min);
		put_sample(writer, "mean", counter_mean(counter));
		put_sample(writer, "max", counter->max);
	}
	put_series(writer, "samples", report, report_counter(report, event->name), SERIES_VALUES);
}

static void put_life(struct json_writer *writer, const struct life *life)
{
	writer_thread(writer, life->comm.text, life->thread->process->pid, life->thread->tid);
	writer_parts(writer, &life->split);
}

static void put_title(struct json_writer *writer, const struct process *process)
{
	char *title = process_title(process, false);

	writer_name(writer, "name", title);
	free(title);
}

static void put_signal(struct json_writer *writer, const struct life *life)
{
	put_title(writer, life->thread->process);
	writer_number(writer, "signal", life->exit.signal);
	if (life->exit.signal < NSIG)
		writer_name(writer, "meaning", strsignal(life->exit.signal));
	writer_wall_time(writer, "wall", life->exit_time, false);
}

static void put_event(struct json_writer *writer, const struct event_summary *event)
{
	writer_name(writer, "name", event->name->text);
	writer_number(writer, "count", event->tally.count);
}

static void put_process(struct json_writer *writer, const struct process_summary *row)
{
	put_title(writer, row->process);
	writer_name(writer, "host", row->process->hostname);
	writer_number(writer, "count", row->tally.count);
}

static void put_loss(struct json_writer *writer, const struct loss *loss)
{
	if (loss->time != EVENT_NO_TIME) {
		writer_wall_time(writer, "wall", loss->time, false);
		writer_number(writer, "ns", (uint64_t)loss->until - loss->time);
	}
	if (loss->cpu != EVENT_UNKNOWN)
		writer_number(writer, "cpu", loss->cpu);
	if (loss->count != EVENT_UNKNOWN)
		writer_number(writer, "count", loss->count);
	writer_bool(writer, "packets", loss->packets);
}

/* Opens the list's next item, after committing the last. False once @max are there or none fits. */
static bool next_item(struct json_writer *writer, size_t max)
{
	if (outbuf_size(&writer->item)) {
		writer_close(writer, '}');
		if (!writer_commit(writer))
			return false;
	}
	if (writer->count == max)
		return false;
	writer_open(writer, NULL, '{');
	return true;
}

static void write_spans(struct json_writer *writer, struct report *report,
			const struct summary *summary)
{
	writer_begin_list(writer, "spans", SPANS_ROOM);
	while (next_item(writer, MIN(summary->num_spans, KINDS_MAX)))
		put_kind(writer, report, summary->spans[writer->count]);
	writer_end_list(writer, summary->num_spans);

	instances_write(writer, report, summary, writer->count, INSTANCES_ROOM);

	writer_begin_list(writer, "flows", FLOWS_ROOM);
	while (next_item(writer, summary->ways.count))
		put_way(writer, summary->ways.items[writer->count]);
	writer_end_list(writer, summary->ways.count);
}

static void write_threads(struct json_writer *writer, const struct summary *summary)
{
	writer_begin_list(writer, "threads", THREADS_ROOM);
	while (next_item(writer, summary->num_lives))
		put_life(writer, summary->lives[writer->count]);
	writer_end_list(writer, summary->num_lives);

	/* What a flight recorder's snapshot was taken for is at its end. */
	writer_begin_list(writer, "signals", TABLE_ROOM);
	while (next_item(writer, MIN(summary->num_killed, SIGNALS_MAX)))
		put_signal(writer, summary->killed[summary->num_killed - 1 - writer->count]);
	writer_end_list(writer, summary->num_killed);
}

static void write_events(struct json_writer *writer, struct report *report,
			 const struct summary *summary)
{
	writer_begin_list(writer, "counters", COUNTERS_ROOM);
	while (next_item(writer, summary->num_counters))
		put_counter(writer, report, summary->counters[writer->count]);
	writer_end_list(writer, summary->num_counters);

	writer_begin_list(writer, "events", TABLE_ROOM);
	while (next_item(writer, summary->num_events))
		put_event(writer, summary->events[writer->count]);
	writer_end_list(writer, summary->num_events);

	writer_begin_list(writer, "processes", TABLE_ROOM);
	while (next_item(writer, summary->num_processes))
		put_process(writer, summary->processes[writer->count]);
	writer_end_list(writer, summary->num_processes);

	writer_begin_list(writer, "losses", TABLE_ROOM);
	while (next_item(writer, MIN(report->num_losses, REPORT_LOSSES_MAX)))
		put_loss(writer, &report->losses[writer->count]);
	writer_end_list(writer, report->num_losses);
}

void data_write(struct sink *sink, const struct summary *summary)
{
	struct json_writer writer = { .out = sink->out, .origin = sink->origin };

	put_char(sink->out, '{');
	write_total(&writer, sink->state, summary);
	write_spans(&writer, sink->state, summary);
	write_threads(&writer, summary);
	write_events(&writer, sink->state, summary);
	put_format(sink->out, ",\n\"has_cut\":%s}", writer.has_cut ? "true" : "false");
	writer_free(&writer);
}
