// SPDX-License-Identifier: GPL-2.0
/* A summary as tables, histograms and the slowest spans with their steps. */
#include <inttypes.h>
#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "sink/render.h"
#include "sink/sink.h"

#define NAME_WIDTH_MIN 24
#define NAME_WIDTH_MAX 56
#define PROCESSES_MAX 20
#define BAR_WIDTH 40

struct page {
	struct outbuf *out;
	const struct summary *summary;
	bool colour, utf8;
	size_t name_width;
};

/* Rounded down to three digits, as percentiles are: "812 ns", "1.50 ms", "7200 s" */
static struct short_text text_duration(uint64_t ns)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	struct short_text result;
	uint64_t scale = 1, whole;
	size_t unit = 0;

	for (; unit + 1 < ARRAY_SIZE(units) && ns / scale >= 1000; unit++)
		scale *= 1000;
	whole = ns / scale;
	if (!unit || whole >= 100)
		snprintf(result.text, sizeof(result.text), "%" PRIu64 " %s", whole, units[unit]);
	else
		snprintf(result.text, sizeof(result.text), "%u.%0*u %s", (unsigned int)whole,
			 whole < 10 ? 2 : 1,
			 (unsigned int)(ns % scale / (scale / (whole < 10 ? 100 : 10))),
			 units[unit]);
	return result;
}

static struct short_text text_rate(double rate)
{
	struct short_text result = { "-" };

	if (rate >= 100)
		result = text_count(rate + 0.5);
	else if (!isnan(rate))
		snprintf(result.text, sizeof(result.text), "%.3g", rate);
	return result;
}

static void paint(const struct page *page, enum colour colour)
{
	render_colour(page->out, page->colour, colour);
}

static size_t write_name(const struct page *page, const char *name)
{
	size_t start = outbuf_size(page->out);

	put_terminal(page->out, name, strlen(name));
	return text_width(page->out->start + start, outbuf_size(page->out) - start);
}

static void write_first_column(const struct page *page, const char *name)
{
	size_t used = write_name(page, name);

	put_spaces(page->out, page->name_width - MIN(used, page->name_width));
}

static void write_heading(const struct page *page, const char *first, const char *others)
{
	put_char(page->out, '\n');
	paint(page, COLOUR_BOLD);
	write_first_column(page, first);
	put_string(page->out, others);
	paint(page, COLOUR_NONE);
	put_char(page->out, '\n');
}

static void write_lost(const struct page *page, uint64_t count, const char *noun)
{
	if (!count)
		return;
	paint(page, COLOUR_RED);
	put_format(page->out, "%s %s%s lost; 'ltt print' shows where", text_count(count).text, noun,
		   count == 1 ? " was" : "s were");
	paint(page, COLOUR_NONE);
	put_char(page->out, '\n');
}

static void write_total(const struct page *page)
{
	const struct summary *summary = page->summary;
	uint64_t count = summary->tally.count;

	put_format(page->out, "%s event%s", text_count(count).text, text_plural(count));
	if (summary->has_times) {
		put_format(page->out, " in %s, from ",
			   text_duration((uint64_t)summary->end - summary->begin).text);
		put_wall_time(page->out, summary->begin, true);
	}
	put_char(page->out, '\n');
	write_lost(page, summary->lost_events, "event");
	write_lost(page, summary->lost_packets, "packet");
}

static void write_tally(const struct page *page, const char *name, const struct tally *tally)
{
	write_first_column(page, name);
	put_format(page->out, " %11s %11s %11s\n", text_count(tally->count).text,
		   text_rate(summary_rate(page->summary, tally)).text,
		   text_size(tally->bytes).text);
	outbuf_end_record(page->out);
}

static bool has_several_hosts(const struct summary *summary)
{
	for (size_t i = 1; i < summary->num_processes; i++) {
		if (summary->processes[i]->process->hostname !=
		    summary->processes[0]->process->hostname)
			return true;
	}
	return false;
}

static void write_tallies(const struct page *page)
{
	static const char columns[] = "       COUNT  PER SECOND       BYTES";
	const struct summary *summary = page->summary;
	bool with_host = has_several_hosts(summary);

	write_heading(page, "EVENT", columns);
	for (size_t i = 0; i < summary->num_events; i++)
		write_tally(page, summary->events[i]->name->text, &summary->events[i]->tally);

	write_heading(page, "PROCESS", columns);
	for (size_t i = 0; i < MIN(summary->num_processes, PROCESSES_MAX); i++) {
		char *title = process_title(summary->processes[i]->process, with_host);

		write_tally(page, title, &summary->processes[i]->tally);
		free(title);
	}
	if (summary->num_processes > PROCESSES_MAX)
		put_format(page->out, "and %s more, which --json lists\n",
			   text_count(summary->num_processes - PROCESSES_MAX).text);
}

static void write_span_table(const struct page *page)
{
	write_heading(page, "SPAN",
		      "       COUNT       P50       P99       MAX     TOTAL      SELF");
	for (size_t i = 0; i < page->summary->num_spans; i++) {
		const struct span_summary *spans = page->summary->spans[i];
		const struct durations *durations = &spans->durations;
		const uint64_t times[] = { spans->p50, spans->p99, durations->max, spans->total,
					   spans->self };

		write_first_column(page, spans->kind->name);
		put_format(page->out, " %11s", text_count(durations->count).text);
		for (size_t j = 0; j < ARRAY_SIZE(times); j++)
			put_format(page->out, " %9s",
				   durations->count ? text_duration(times[j]).text : "-");
		put_char(page->out, '\n');
		outbuf_end_record(page->out);
	}
}

/* The rare slow ones matter most, so a row that is not empty always shows. */
static void write_bar(const struct page *page, uint64_t count, uint64_t most)
{
	/* U+258F, one eighth of a block, down to U+2588, a whole one */
	static const char block_prefix[] = "\xe2\x96";
	uint64_t eighths = (count * BAR_WIDTH * 8 + most - 1) / most;

	if (!count)
		return;
	put_string(page->out, "  ");
	paint(page, COLOUR_CYAN);
	for (; eighths; eighths -= MIN(eighths, 8)) {
		put_string(page->out, page->utf8 ? block_prefix : "");
		put_char(page->out, page->utf8 ? 0x90 - MIN(eighths, 8) : '#');
	}
	paint(page, COLOUR_NONE);
}

static void write_histogram(const struct page *page, const struct durations *durations)
{
	struct histogram histogram;
	uint64_t most = 1;

	durations_histogram(durations, &histogram);
	for (size_t i = 0; i < histogram.num_rows; i++)
		most = MAX(most, histogram.rows[i].count);
	for (size_t i = 0; i < histogram.num_rows; i++) {
		const struct histogram_row *row = &histogram.rows[i];

		put_format(page->out, "  %7s - %7s %11s", text_duration(row->from).text,
			   text_duration(row->to).text, text_count(row->count).text);
		write_bar(page, row->count, most);
		put_char(page->out, '\n');
	}
}

static void write_fields(const struct page *page, const struct span *span)
{
	if (span->first.fields.count)
		put_string(page->out, "  ");
	render_values_text(page->out, &span->first.fields, false);
	if (span->last.fields.count)
		put_string(page->out, "  -> ");
	render_values_text(page->out, &span->last.fields, false);
}

static void write_share(const struct page *page, const struct span *span, uint64_t ns,
			unsigned int depth)
{
	put_spaces(page->out, 4 + 2 * depth);
	put_format(page->out, "%7s %3.0f%%  ", text_duration(ns).text,
		   ns ? 100.0 * ns / span_duration(span) : 0);
}

static void write_steps(const struct page *page, const struct span *span, unsigned int depth)
{
	if (!span->num_steps || depth == SUMMARY_DEPTH_MAX)
		return;
	for (size_t i = 0; i < span->num_steps; i++) {
		const struct step *step = &span->steps[i];
		const struct span_summary *all = summary_of_kind(page->summary, step->kind);
		bool has_longest = step->kind == span->longest->kind;

		write_share(page, span, step->total, depth);
		paint(page, step->total > span_duration(span) / 2 ? COLOUR_YELLOW : COLOUR_NONE);
		write_name(page, step->kind->name);
		paint(page, COLOUR_DIM);
		put_format(page->out, " (p50 %s)", text_duration(all->p50).text);
		paint(page, COLOUR_NONE);
		if (step->count > 1)
			put_format(page->out, " %s times", text_count(step->count).text);
		if (step->count > 1 && has_longest)
			put_format(page->out, ", the longest %s",
				   text_duration(span_duration(span->longest)).text);
		if (has_longest)
			write_fields(page, span->longest);
		put_char(page->out, '\n');
		if (has_longest)
			write_steps(page, span->longest, depth + 1);
	}
	write_share(page, span, span_self_time(span), depth);
	put_string(page->out, "in no step\n");
}

static void write_span(const struct page *page, const struct span *span)
{
	bool finished = span->state == SPAN_FINISHED;

	paint(page, COLOUR_BOLD);
	put_format(page->out, "  %7s",
		   finished ? text_duration(span_duration(span)).text : "began");
	paint(page, COLOUR_NONE);
	put_string(page->out, " at ");
	put_wall_time(page->out, span->begin, false);
	put_string(page->out, "  ");
	paint(page, COLOUR_GREEN);
	render_thread_text(page->out, *span->comm.text ? span->comm.text : NULL, span->pid,
			   span->tid);
	paint(page, COLOUR_NONE);
	write_fields(page, span);
	put_string(page->out, span->lossy ? "  (events were lost meanwhile)\n" : "\n");
	if (finished)
		write_steps(page, span, 0);
	outbuf_end_record(page->out);
}

static void write_list(const struct page *page, const char *title, const struct span_list *list)
{
	if (list->count)
		put_format(page->out, "%s:\n", title);
	for (size_t i = 0; i < list->count; i++)
		write_span(page, list->items[i]);
}

static void write_count(const struct page *page, uint64_t count, const char *what)
{
	if (count)
		put_format(page->out, ", %s %s", text_count(count).text, what);
}

static void write_details(const struct page *page, const struct span_summary *spans)
{
	put_char(page->out, '\n');
	paint(page, COLOUR_BOLD);
	write_name(page, spans->kind->name);
	paint(page, COLOUR_NONE);
	put_format(page->out, ": %s finished", text_count(spans->durations.count).text);
	write_count(page, spans->num_lossy, "of them while events were lost");
	write_count(page, spans->num_unfinished, "unfinished");
	write_count(page, spans->kind->num_unbegun, "with no beginning");
	put_char(page->out, '\n');
	/* As from a script, where each `ltt emit` is a process. */
	if (!spans->durations.count && spans->num_unfinished && spans->kind->num_unbegun &&
	    !spans->kind->field)
		put_string(
			page->out,
			"If its ends are in other threads, pair it with --span BEGIN,END,FIELD.\n");
	write_histogram(page, &spans->durations);
	write_list(page, "Slowest", &spans->slowest);
	write_list(page, "Unfinished", &spans->unfinished);
}

static size_t name_width(const struct summary *summary)
{
	bool with_host = has_several_hosts(summary);
	size_t width = NAME_WIDTH_MIN;

	for (size_t i = 0; i < summary->num_events; i++)
		width = MAX(width, strlen(summary->events[i]->name->text));
	for (size_t i = 0; i < summary->num_spans; i++)
		width = MAX(width, strlen(summary->spans[i]->kind->name));
	for (size_t i = 0; i < MIN(summary->num_processes, PROCESSES_MAX); i++) {
		char *title = process_title(summary->processes[i]->process, with_host);

		width = MAX(width, strlen(title));
		free(title);
	}
	return MIN(width, NAME_WIDTH_MAX);
}

static void write_summary(struct sink *sink, const struct summary *summary)
{
	const struct page page = {
		.out = sink->out,
		.summary = summary,
		.colour = sink->colour,
		.utf8 = setlocale(LC_CTYPE, "") && !strcmp(nl_langinfo(CODESET), "UTF-8"),
		.name_width = name_width(summary),
	};

	write_total(&page);
	if (!summary->tally.count)
		return;
	write_tallies(&page);
	if (!summary->num_spans) {
		put_string(page.out, "\nNo spans. To time two events, use --span BEGIN,END.\n");
		return;
	}
	write_span_table(&page);
	for (size_t i = 0; i < summary->num_spans; i++)
		write_details(&page, summary->spans[i]);
}

const struct sink_format sink_summary_text = {
	.user = SINK_STATS,
	.summary = write_summary,
};
