// SPDX-License-Identifier: GPL-2.0
/* A summary as tables, histograms and the slowest spans with their steps. */
#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "sink/counter_text.h"
#include "sink/groups_text.h"
#include "sink/sink.h"
#include "sink/span_text.h"
#include "sink/split_text.h"
#include "sink/ways_text.h"

#define NAME_WIDTH_MIN 24
#define NAME_WIDTH_MAX 56
#define PROCESSES_MAX 20
#define BAR_WIDTH 40

static struct short_text text_rate(double rate)
{
	struct short_text result = { "-" };

	if (rate >= 100)
		result = text_count(rate + 0.5);
	else if (!isnan(rate))
		snprintf(result.text, sizeof(result.text), "%.3g", rate);
	return result;
}

static void write_lost(const struct page *page, uint64_t count, const char *noun)
{
	if (!count)
		return;
	page_paint(page, COLOUR_RED);
	put_format(page->out, "%s %s%s lost; 'ltt print' shows where", text_count(count).text, noun,
		   count == 1 ? " was" : "s were");
	page_paint(page, COLOUR_NONE);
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
	split_text_write_signals(page);
}

static void write_tally(const struct page *page, const char *name, const struct tally *tally)
{
	page_write_first_column(page, name);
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

	page_write_heading(page, "EVENT", columns);
	for (size_t i = 0; i < summary->num_events; i++)
		write_tally(page, summary->events[i]->name->text, &summary->events[i]->tally);

	page_write_heading(page, "PROCESS", columns);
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
	page_write_heading(page, "SPAN", "       COUNT" PAGE_TIMES_HEADING);
	for (size_t i = 0; i < page->summary->num_spans; i++) {
		const struct span_summary *spans = page->summary->spans[i];

		page_write_first_column(page, spans->kind->name);
		put_format(page->out, " %11s", text_count(spans->times.durations.count).text);
		page_write_times(page, &spans->times);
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
	page_paint(page, COLOUR_CYAN);
	for (; eighths; eighths -= MIN(eighths, 8)) {
		put_string(page->out, page->utf8 ? block_prefix : "");
		put_char(page->out, page->utf8 ? 0x90 - MIN(eighths, 8) : '#');
	}
	page_paint(page, COLOUR_NONE);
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

static void write_steps(const struct page *page, const struct span *span, unsigned int depth)
{
	uint64_t sum = 0;

	if (!span->num_steps || depth == SUMMARY_DEPTH_MAX)
		return;
	for (size_t i = 0; i < span->num_steps; i++) {
		const struct step *step = &span->steps[i];
		const struct span_summary *all = summary_of_kind(page->summary, step->kind);
		bool has_longest = span->longest && step->kind == span->longest->kind;

		sum += step->total;
		page_write_share(page, step->total, span_duration(span), depth);
		page_paint(page,
			   step->total > span_duration(span) / 2 ? COLOUR_YELLOW : COLOUR_NONE);
		page_write_name(page, step->kind->name);
		page_paint(page, COLOUR_DIM);
		if (all->times.durations.count)
			put_format(page->out, " (p50 %s)", text_duration(all->times.p50).text);
		else
			put_string(page->out, " (unfinished)");
		page_paint(page, COLOUR_NONE);
		if (step->count > 1)
			put_format(page->out, " %s times", text_count(step->count).text);
		if (step->count > 1 && has_longest)
			put_format(page->out, ", the longest %s",
				   text_duration(span_duration(span->longest)).text);
		if (has_longest)
			span_text_put_fields(page->out, span->longest);
		put_char(page->out, '\n');
		if (has_longest)
			write_steps(page, span->longest, depth + 1);
	}
	page_write_share(page, span_self_time(span), span_duration(span), depth);
	put_string(page->out,
		   sum > span->in_steps ? "in no step; the steps overlap\n" : "in no step\n");
}

/* Whether a span's time may be other than one thread's. */
static bool may_leave_thread(const struct span_kind *kind)
{
	return kind->field || kind->concurrent;
}

/* Of spans that pass from thread to thread nothing is known, which is not worth a line. */
static bool is_worth_showing(const struct span_kind *kind, const struct split *split)
{
	return split_total(split) > (may_leave_thread(kind) ? split->ns[STATE_UNKNOWN] : 0);
}

static void write_span(const struct page *page, const struct span *span)
{
	bool finished = span->state == SPAN_FINISHED;

	page_paint(page, COLOUR_BOLD);
	put_format(page->out, "  %7s",
		   finished ? text_duration(span_duration(span)).text : "began");
	page_paint(page, COLOUR_NONE);
	put_string(page->out, " at ");
	put_wall_time(page->out, span->begin, false);
	put_string(page->out, "  ");
	page_paint(page, COLOUR_GREEN);
	render_thread_text(page->out, *span->comm.text ? span->comm.text : NULL, span->pid,
			   span->tid);
	page_paint(page, COLOUR_NONE);
	span_text_put_fields(page->out, span);
	put_string(page->out, span->lossy ? "  (events were lost meanwhile)\n" : "\n");
	if (span->account && is_worth_showing(span->kind, &span->account->split)) {
		split_text_write(page, &span->account->split);
		if (finished && span->num_steps)
			put_string(page->out, "    Steps:\n");
	}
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

static void write_details(const struct page *page, const struct span_summary *spans)
{
	put_char(page->out, '\n');
	page_paint(page, COLOUR_BOLD);
	page_write_name(page, spans->kind->name);
	page_paint(page, COLOUR_NONE);
	put_format(page->out, ": %s finished", text_count(spans->times.durations.count).text);
	page_write_count(page, spans->num_lossy, "of them while events were lost");
	page_write_count(page, spans->times.num_unfinished, "unfinished");
	page_write_count(page, spans->kind->num_unbegun, "with no beginning");
	put_char(page->out, '\n');
	/* As from a script, where each `ltt emit` is a process. */
	if (!spans->times.durations.count && spans->times.num_unfinished &&
	    spans->kind->num_unbegun && !may_leave_thread(spans->kind))
		put_string(
			page->out,
			"If its ends are in other threads, pair it with --span BEGIN,END,FIELD.\n");
	write_histogram(page, &spans->times.durations);
	if (spans->split && is_worth_showing(spans->kind, spans->split)) {
		put_string(page->out, "In all:\n");
		split_text_write(page, spans->split);
	}
	write_list(page, "Slowest", &spans->slowest);
	write_list(page, "Unfinished", &spans->unfinished);
}

/* Judged by the kind that took the most time, since the innermost spans never have steps. */
static bool steps_explain_little(const struct summary *summary)
{
	const struct span_list *slowest = &summary->spans[0]->slowest;
	double in_steps = 0, in_none = 0;

	for (size_t i = 0; i < slowest->count; i++) {
		in_steps += slowest->items[i]->in_steps;
		in_none += span_self_time(slowest->items[i]);
	}
	return in_none > in_steps && !may_leave_thread(summary->spans[0]->kind);
}

static size_t name_width(const struct summary *summary)
{
	bool with_host = has_several_hosts(summary);
	size_t width = MAX(NAME_WIDTH_MIN, split_text_name_width(summary));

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
	if (summary->groups.num_operands) {
		groups_text_write(&page);
		return;
	}
	write_tallies(&page);
	split_text_write_threads(&page);
	counter_text_write(&page);
	if (summary->num_spans)
		write_span_table(&page);
	else if (!summary->num_counters && !summary->ways.count)
		put_string(page.out, "\nNo spans. To time two events, use --span BEGIN,END.\n");
	for (size_t i = 0; i < summary->num_spans; i++)
		write_details(&page, summary->spans[i]);
	ways_text_write(&page);
	if (summary->num_spans && !summary->has_states && steps_explain_little(summary))
		put_string(
			page.out,
			"\nThe slowest spans were mostly in no step. Record with --sched to see if they ran or waited.\n");
}

const struct sink_format sink_summary_text = {
	.user = SINK_STATS,
	.summary = write_summary,
};
