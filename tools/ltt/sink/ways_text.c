// SPDX-License-Identifier: GPL-2.0
#include "sink/ways_text.h"

#include <sys/param.h>

#define WAYS_SHOWN 10
#define STEPS_SHOWN 24
#define INDENT_MAX 8
#define STEP_WIDTH_MAX 56
#define PROCESS_WIDTH 23 /* for a name of 15 bytes and any pid */

static size_t indent_of(const struct flow_step *step)
{
	return 2 * MIN(step->depth, INDENT_MAX);
}

static const char *process_name(const struct flow_step *step)
{
	return *step->process_name ? step->process_name : "-";
}

static void pad(const struct page *page, size_t used, size_t width)
{
	put_spaces(page->out, 1 + width - MIN(used, width));
}

/* "Flows through web -> python3: 12 finished" */
static void write_title(const struct page *page, const struct way *way)
{
	put_char(page->out, '\n');
	page_paint(page, COLOUR_BOLD);
	put_string(page->out, way->num_stages ? "Flows through " : "Flows on further ways");
	for (size_t i = 0; i < way->num_stages; i++) {
		const struct flow_step *step = &way->stages[i].model;

		if (i && step->process_name == way->stages[i - 1].model.process_name)
			continue;
		put_string(page->out, i ? " -> " : "");
		page_write_name(page, process_name(step));
	}
	page_paint(page, COLOUR_NONE);
	put_format(page->out, ": %s finished", text_count(way->times.durations.count).text);
	page_write_count(page, way->num_lossy, "of them while events were lost");
	page_write_count(page, way->num_unfinished, "unfinished");
	page_write_count(page, way->num_omitted, "steps left out");
	put_char(page->out, '\n');
}

static void write_times(const struct page *page, const struct times *times, bool is_mark)
{
	const struct durations *durations = &times->durations;
	const uint64_t columns[] = { durations_percentile(durations, 50),
				     durations_percentile(durations, 99), durations->max,
				     times->total };

	put_format(page->out, "%9s", text_count(durations->count).text);
	for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
		put_format(page->out, " %9s",
			   durations->count && !is_mark ? text_duration(columns[i]).text : "-");
	put_char(page->out, '\n');
}

/* A row that is no step. */
static void write_row(const struct page *page, size_t indent, const char *title, size_t width,
		      const struct times *times)
{
	put_spaces(page->out, 2 + indent);
	put_string(page->out, title);
	pad(page, indent + strlen(title), width + 1 + PROCESS_WIDTH);
	write_times(page, times, false);
}

static void write_stage(const struct page *page, const struct stage *stage, size_t width)
{
	const struct flow_step *step = &stage->model;
	const int64_t pid = step->thread->process->pid;
	size_t used, start;

	if (stage->waits.total)
		write_row(page, indent_of(step), "(wait)", width, &stage->waits);
	put_spaces(page->out, 2 + indent_of(step));
	pad(page, indent_of(step) + page_write_name(page, step->name), width);
	page_paint(page, COLOUR_GREEN);
	used = page_write_name(page, process_name(step));
	start = outbuf_size(page->out);
	if (stage->one_process && pid != EVENT_UNKNOWN) {
		put_char(page->out, ' ');
		put_signed(page->out, pid);
	}
	used += outbuf_size(page->out) - start;
	page_paint(page, COLOUR_NONE);
	pad(page, used, PROCESS_WIDTH);
	write_times(page, &stage->times, step->is_mark);
}

static void write_table(const struct page *page, const struct way *way)
{
	size_t width = strlen("whole flow");

	for (size_t i = 0; i < way->num_stages; i++) {
		const struct flow_step *step = &way->stages[i].model;

		width = MAX(width, MIN(indent_of(step) + strlen(step->name), STEP_WIDTH_MAX));
	}
	put_format(page->out, "  %-*s  %-*s     COUNT       P50       P99       MAX     TOTAL\n",
		   (int)width, "STEP", PROCESS_WIDTH, "PROCESS");
	for (size_t i = 0; i < way->num_stages; i++)
		write_stage(page, &way->stages[i], width + 1);
	write_row(page, 0, "whole flow", width + 1, &way->times);
}

/* Each line begins with the time since the flow began. */
static void write_part(const struct page *page, const struct flow *flow,
		       const struct flow_step *step, int64_t begin, uint64_t ns, bool has_length)
{
	struct short_text offset = text_duration((uint64_t)begin - flow->begin);

	put_spaces(page->out, 4 + 7 - MIN(strlen(offset.text), 7));
	put_format(page->out, "+%s  ", offset.text);
	if (has_length)
		put_format(page->out, "%7s %3.0f%%  ", text_duration(ns).text,
			   ns ? 100.0 * ns / flow_duration(flow) : 0);
	else
		put_spaces(page->out, strlen("1.00 ms 100%  "));
	put_spaces(page->out, indent_of(step));
	page_paint(page, ns > flow_duration(flow) / 2 ? COLOUR_YELLOW : COLOUR_NONE);
}

static void write_step(const struct page *page, const struct flow *flow,
		       const struct flow_step *step)
{
	if (step->wait && step->wait != FLOW_NO_WAIT) {
		write_part(page, flow, step, (uint64_t)step->begin - step->wait, step->wait, true);
		put_string(page->out, "(wait)");
		page_paint(page, COLOUR_NONE);
		put_char(page->out, '\n');
	}
	write_part(page, flow, step, step->begin, flow_step_duration(step), !step->is_mark);
	page_write_name(page, step->name);
	put_string(page->out, "  ");
	page_paint(page, COLOUR_GREEN);
	render_thread_text(page->out, process_name(step), step->thread->process->pid,
			   step->thread->tid);
	page_paint(page, COLOUR_NONE);
	put_char(page->out, '\n');
}

static void write_flow(const struct page *page, const struct flow *flow)
{
	const size_t count = MIN(flow->num_steps, STEPS_SHOWN);
	const uint64_t more = flow->num_steps - count + flow->num_omitted;

	page_paint(page, COLOUR_BOLD);
	put_format(page->out, "  %7s", text_duration(flow_duration(flow)).text);
	page_paint(page, COLOUR_NONE);
	put_string(page->out, " at ");
	put_wall_time(page->out, flow->begin, false);
	put_string(page->out, "  flow=");
	render_value_text(page->out, &flow->value);
	put_string(page->out, flow->lossy ? "  (events were lost meanwhile)\n" : "\n");
	for (size_t i = 0; i < count; i++)
		write_step(page, flow, &flow->steps[i]);
	if (more)
		put_format(page->out, "    and %s more step%s\n", text_count(more).text,
			   text_plural(more));
	outbuf_end_record(page->out);
}

void ways_text_write(const struct page *page)
{
	const struct ways *ways = &page->summary->ways;

	for (size_t i = 0; i < MIN(ways->count, WAYS_SHOWN); i++) {
		const struct way *way = ways->items[i];

		write_title(page, way);
		write_table(page, way);
		if (way->num_slowest)
			put_string(page->out, "Slowest:\n");
		for (size_t j = 0; j < way->num_slowest; j++)
			write_flow(page, way->slowest[j]);
	}
	if (ways->count > WAYS_SHOWN)
		put_format(page->out, "\nand flows on %zu more way%s, which --json lists\n",
			   ways->count - WAYS_SHOWN, text_plural(ways->count - WAYS_SHOWN));
}
