// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "sink/format.h"
#include "base/put.h"
#include "event/summary.h"

static void key(FILE *out, const char *name)
{
	fprintf(out, ",\"%s\":", name);
}

static void number(FILE *out, const char *name, uint64_t value)
{
	key(out, name);
	put_unsigned(out, value);
}

static void number_or_null(FILE *out, const char *name, bool known, int64_t value)
{
	key(out, name);
	if (known)
		put_signed(out, value);
	else
		put_string(out, "null");
}

static void id(FILE *out, const char *name, int64_t value)
{
	key(out, name);
	format_known_json(out, value);
}

static void string(FILE *out, const char *name, const char *value)
{
	key(out, name);
	format_string_json(out, value && *value ? value : NULL);
}

static void write_tally(FILE *out, const struct summary *summary, const struct tally *tally)
{
	double rate = summary_rate(summary, tally);

	number(out, "count", tally->count);
	key(out, "per_second");
	if (isnan(rate))
		put_string(out, "null");
	else
		put_real(out, rate, false);
	number(out, "bytes", tally->bytes);
}

static void write_total(FILE *out, const struct summary *summary)
{
	put_string(out, "{\"type\":\"total\"");
	write_tally(out, summary, &summary->tally);
	number_or_null(out, "begin_ns", summary->tally.count, summary->begin);
	number_or_null(out, "end_ns", summary->tally.count, summary->end);
	number(out, "lost_events", summary->lost_events);
	number(out, "lost_packets", summary->lost_packets);
	put_string(out, "}\n");
}

static void write_event(FILE *out, const struct summary *summary, const struct event_summary *event)
{
	put_string(out, "{\"type\":\"event\",");
	format_name_json(out, event->name);
	write_tally(out, summary, &event->tally);
	put_string(out, "}\n");
}

static void write_process(FILE *out, const struct summary *summary, const struct process *process)
{
	put_string(out, "{\"type\":\"process\"");
	id(out, "pid", process->pid);
	string(out, "comm", process->name);
	string(out, "hostname", process->hostname);
	number_or_null(out, "pid_ns", process->pid_ns, process->pid_ns);
	write_tally(out, summary, &process->tally);
	put_string(out, "}\n");
}

static void write_span(FILE *out, const struct span *span, unsigned int depth)
{
	put_string(out, "{\"name\":");
	format_string_json(out, span->kind->name);
	number_or_null(out, "time_ns", true, span->begin);
	number_or_null(out, "duration_ns", span->state == SPAN_FINISHED, span_duration(span));
	id(out, "pid", span->pid);
	id(out, "tid", span->tid);
	string(out, "comm", span->comm);
	fprintf(out, ",\"fields\":%s,\"end_fields\":%s,\"lossy\":%s,\"steps\":[", span->fields,
		span->end_fields ?: "{}", span->lossy ? "true" : "false");
	for (size_t i = 0; i < span->num_steps; i++) {
		put_string(out, i ? ",{\"name\":" : "{\"name\":");
		format_string_json(out, span->steps[i].kind->name);
		number(out, "count", span->steps[i].count);
		number(out, "total_ns", span->steps[i].total);
		put_char(out, '}');
	}
	put_string(out, "],\"longest_step\":");
	if (span->longest && depth < SUMMARY_DEPTH_MAX)
		write_span(out, span->longest, depth + 1);
	else
		put_string(out, "null");
	put_char(out, '}');
}

static void write_list(FILE *out, const char *name, const struct span_list *list)
{
	key(out, name);
	put_char(out, '[');
	for (size_t i = 0; i < list->count; i++) {
		put_string(out, i ? "," : "");
		write_span(out, list->items[i], 0);
	}
	put_char(out, ']');
}

static void write_histogram(FILE *out, const struct durations *durations)
{
	struct histogram histogram;

	durations_histogram(durations, &histogram);
	put_string(out, ",\"histogram\":[");
	for (size_t i = 0; i < histogram.num_rows; i++) {
		put_string(out, i ? ",{\"from_ns\":" : "{\"from_ns\":");
		put_unsigned(out, histogram.rows[i].from);
		number(out, "to_ns", histogram.rows[i].to);
		number(out, "count", histogram.rows[i].count);
		put_char(out, '}');
	}
	put_char(out, ']');
}

static void write_spans(FILE *out, const struct span_summary *spans)
{
	const struct durations *durations = &spans->durations;
	bool any = durations->count;

	put_string(out, "{\"type\":\"span\"");
	string(out, "name", spans->kind->name);
	number(out, "count", durations->count);
	number(out, "unfinished", spans->num_unfinished);
	number(out, "unbegun", spans->kind->num_unbegun);
	number(out, "lossy", spans->num_lossy);
	number(out, "total_ns", durations->total);
	number_or_null(out, "min_ns", any, durations->min);
	number_or_null(out, "p50_ns", any, durations_percentile(durations, 50));
	number_or_null(out, "p99_ns", any, durations_percentile(durations, 99));
	number_or_null(out, "max_ns", any, durations->max);
	write_histogram(out, durations);
	write_list(out, "slowest", &spans->slowest);
	write_list(out, "oldest_unfinished", &spans->unfinished);
	put_string(out, "}\n");
}

void summary_write_json(FILE *out, const struct summary *summary)
{
	write_total(out, summary);
	for (size_t i = 0; i < summary->num_events; i++)
		write_event(out, summary, summary->events[i]);
	for (size_t i = 0; i < summary->num_processes; i++)
		write_process(out, summary, summary->processes[i]);
	for (size_t i = 0; i < summary->num_spans; i++)
		write_spans(out, summary->spans[i]);
}
