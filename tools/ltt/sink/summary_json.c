// SPDX-License-Identifier: GPL-2.0
/* A summary as JSON, one object a line. */
#include <math.h>

#include "sink/render.h"
#include "sink/sink.h"
#include "sink/split_json.h"

static void key(struct outbuf *out, const char *name)
{
	put_format(out, ",\"%s\":", name);
}

static void number(struct outbuf *out, const char *name, uint64_t value)
{
	key(out, name);
	put_unsigned(out, value);
}

static void number_or_null(struct outbuf *out, const char *name, bool known, int64_t value)
{
	key(out, name);
	if (known)
		put_signed(out, value);
	else
		put_string(out, "null");
}

static void id(struct outbuf *out, const char *name, int64_t value)
{
	key(out, name);
	render_known_json(out, value);
}

static void string(struct outbuf *out, const char *name, const char *value)
{
	key(out, name);
	render_string_json(out, value && *value ? value : NULL);
}

static void end_object(struct outbuf *out)
{
	put_string(out, "}\n");
	outbuf_end_record(out);
}

static void write_tally(struct outbuf *out, const struct summary *summary,
			const struct tally *tally)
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

static void write_total(struct outbuf *out, const struct summary *summary)
{
	put_string(out, "{\"type\":\"total\"");
	write_tally(out, summary, &summary->tally);
	number_or_null(out, "begin_ns", summary->has_times, summary->begin);
	number_or_null(out, "end_ns", summary->has_times, summary->end);
	number(out, "lost_events", summary->lost_events);
	number(out, "lost_packets", summary->lost_packets);
	end_object(out);
}

static void write_event(struct outbuf *out, const struct summary *summary,
			const struct event_summary *event)
{
	put_string(out, "{\"type\":\"event\",");
	render_name_json(out, event->name->text);
	write_tally(out, summary, &event->tally);
	end_object(out);
}

static void write_process(struct outbuf *out, const struct summary *summary,
			  const struct process_summary *row)
{
	const struct process *process = row->process;

	put_string(out, "{\"type\":\"process\"");
	id(out, "pid", process->pid);
	string(out, "comm", process->name.text);
	string(out, "hostname", process->hostname);
	number_or_null(out, "pid_ns", process->pid_ns, process->pid_ns);
	write_tally(out, summary, &row->tally);
	end_object(out);
}

static void write_thread(struct outbuf *out, const struct life *life)
{
	put_string(out, "{\"type\":\"thread\"");
	id(out, "pid", life->thread->process->pid);
	id(out, "tid", life->thread->tid);
	string(out, "comm", life->comm.text);
	string(out, "hostname", life->thread->process->hostname);
	number(out, "total_ns", split_total(&life->split));
	split_json_put(out, &life->split);
	key(out, "exit");
	if (life->exited) {
		put_string(out, "{\"time_ns\":");
		put_signed(out, life->exit_time);
		number(out, "code", life->exit.code);
		number(out, "signal", life->exit.signal);
		put_char(out, '}');
	} else {
		put_string(out, "null");
	}
	end_object(out);
}

static void write_span(struct outbuf *out, const struct span *span, unsigned int depth)
{
	put_string(out, "{\"name\":");
	render_string_json(out, span->kind->name);
	number_or_null(out, "time_ns", true, span->begin);
	number_or_null(out, "duration_ns", span->state == SPAN_FINISHED, span_duration(span));
	number_or_null(out, "self_ns", span->state == SPAN_FINISHED, span_self_time(span));
	if (span->account)
		split_json_put(out, &span->account->split);
	id(out, "pid", span->pid);
	id(out, "tid", span->tid);
	string(out, "comm", span->comm.text);
	key(out, "fields");
	render_values_json(out, &span->first.fields);
	key(out, "end_fields");
	render_values_json(out, &span->last.fields);
	put_format(out, ",\"lossy\":%s,\"steps\":[", span->lossy ? "true" : "false");
	for (size_t i = 0; i < span->num_steps; i++) {
		put_string(out, i ? ",{\"name\":" : "{\"name\":");
		render_string_json(out, span->steps[i].kind->name);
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

static void write_list(struct outbuf *out, const char *name, const struct span_list *list)
{
	key(out, name);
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
		number(out, "to_ns", histogram.rows[i].to);
		number(out, "count", histogram.rows[i].count);
		put_char(out, '}');
	}
	put_char(out, ']');
}

static void write_spans(struct outbuf *out, const struct summary *summary,
			const struct span_summary *spans)
{
	static const struct split no_time;
	const struct durations *durations = &spans->durations;
	bool any = durations->count;

	put_string(out, "{\"type\":\"span\"");
	string(out, "name", spans->kind->name);
	number(out, "count", durations->count);
	number(out, "unfinished", spans->num_unfinished);
	number(out, "unbegun", spans->kind->num_unbegun);
	number(out, "lossy", spans->num_lossy);
	number(out, "total_ns", spans->total);
	number(out, "self_ns", spans->self);
	if (summary->has_states)
		split_json_put(out, spans->split ?: &no_time);
	number_or_null(out, "min_ns", any, durations->min);
	number_or_null(out, "p50_ns", any, spans->p50);
	number_or_null(out, "p99_ns", any, spans->p99);
	number_or_null(out, "max_ns", any, durations->max);
	write_histogram(out, durations);
	write_list(out, "slowest", &spans->slowest);
	write_list(out, "oldest_unfinished", &spans->unfinished);
	end_object(out);
}

static void write_summary(struct sink *sink, const struct summary *summary)
{
	struct outbuf *out = sink->out;

	write_total(out, summary);
	for (size_t i = 0; i < summary->num_events; i++)
		write_event(out, summary, summary->events[i]);
	for (size_t i = 0; i < summary->num_processes; i++)
		write_process(out, summary, summary->processes[i]);
	for (size_t i = 0; i < summary->num_lives; i++)
		write_thread(out, summary->lives[i]);
	for (size_t i = 0; i < summary->num_spans; i++)
		write_spans(out, summary, summary->spans[i]);
}

const struct sink_format sink_summary_json = {
	.user = SINK_STATS,
	.option = "json",
	.help = "one object a line: total, event, process, thread or span",
	.summary = write_summary,
};
