// SPDX-License-Identifier: GPL-2.0
#include "sink/split_text.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sink/causes.h"

#define WAITS_MAX 6
#define THREADS_MAX 10
#define SIGNALS_MAX 10

void split_text_write(const struct page *page, const struct split *split)
{
	const uint64_t total = split_total(split);
	struct parts parts;

	split_parts(split, &parts);
	parts_shorten(&parts, WAITS_MAX);
	for (size_t i = 0; i < parts.count; i++) {
		page_write_share(page, parts.items[i].ns, total, 0);
		page_paint(page, parts.items[i].ns > total / 2 ? COLOUR_YELLOW : COLOUR_NONE);
		cause_put_part(page->out, &parts.items[i]);
		page_paint(page, COLOUR_NONE);
		put_char(page->out, '\n');
	}
}

static void write_signal(const struct page *page, const struct life *life)
{
	char *title = process_title(life->thread->process, false);

	page_paint(page, COLOUR_RED);
	page_write_name(page, title);
	put_format(page->out, " was ended by signal %" PRIu32, life->exit.signal);
	if (life->exit.signal < NSIG)
		put_format(page->out, " (%s)", strsignal(life->exit.signal));
	put_string(page->out, " at ");
	put_wall_time(page->out, life->exit_time, false);
	page_paint(page, COLOUR_NONE);
	put_char(page->out, '\n');
	free(title);
}

/* What a flight recorder's snapshot was taken for is at its end. */
void split_text_write_signals(const struct page *page)
{
	const struct summary *summary = page->summary;
	const size_t left_out = summary->num_killed - MIN(summary->num_killed, SIGNALS_MAX);

	for (size_t i = left_out; i < summary->num_killed; i++)
		write_signal(page, summary->killed[i]);
	if (left_out)
		put_format(page->out, "and %s more before these, which --json lists\n",
			   text_count(left_out).text);
}

/* Free it. */
static char *life_title(const struct life *life)
{
	return xasprintf("%s %" PRId64 "/%" PRId64, *life->comm.text ? life->comm.text : "-",
			 life->thread->process->pid, life->thread->tid);
}

static void write_row(const struct page *page, const struct life *life)
{
	char *title = life_title(life);

	page_write_first_column(page, title);
	for (enum thread_state state = 0; state < NUM_STATES; state++)
		put_format(page->out, " %11s",
			   life->split.ns[state] ? text_duration(life->split.ns[state]).text : "-");
	put_char(page->out, '\n');
	free(title);
}

static void write_details(const struct page *page, const struct life *life)
{
	char *title = life_title(life);

	put_char(page->out, '\n');
	page_paint(page, COLOUR_BOLD);
	page_write_name(page, title);
	page_paint(page, COLOUR_NONE);
	put_format(page->out, ": %s\n", text_duration(split_total(&life->split)).text);
	split_text_write(page, &life->split);
	outbuf_end_record(page->out);
	free(title);
}

void split_text_write_threads(const struct page *page)
{
	const struct summary *summary = page->summary;
	const size_t count = MIN(summary->num_lives, THREADS_MAX);

	if (!count)
		return;
	page_write_heading(page, "THREAD", "     RUNNING     WAITING     BLOCKED     UNKNOWN");
	for (size_t i = 0; i < count; i++)
		write_row(page, summary->lives[i]);
	if (summary->num_lives > count)
		put_format(page->out, "and %s more, which --json lists\n",
			   text_count(summary->num_lives - count).text);
	for (size_t i = 0; !summary->num_spans && i < count; i++)
		write_details(page, summary->lives[i]);
}

size_t split_text_name_width(const struct summary *summary)
{
	size_t width = 0;

	for (size_t i = 0; i < MIN(summary->num_lives, THREADS_MAX); i++) {
		char *title = life_title(summary->lives[i]);

		width = MAX(width, strlen(title));
		free(title);
	}
	return width;
}
