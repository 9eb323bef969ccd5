// SPDX-License-Identifier: GPL-2.0
/* A table with a row for each span. */
#include "sink/columns.h"
#include "sink/page.h"
#include "sink/span_text.h"

struct rows {
	bool has_heading;
	size_t thread_width, name_width;
	int64_t previous; /* the time in the last row */
};

/* Its first column is as wide as the time of the first row, which is put only to be measured. */
static void write_heading(struct sink *sink, const struct span *first)
{
	struct rows *rows = sink->state;
	struct outbuf *out = sink->out;
	const size_t start = outbuf_size(out);
	int width;

	*rows = (struct rows){ .has_heading = true,
			       .thread_width = THREAD_WIDTH_MIN,
			       .name_width = MAX(MIN(sink->longest_name, NAME_WIDTH_AT_FIRST),
						 strlen("SPAN")),
			       .previous = EVENT_NO_TIME };
	column_put_time(sink, first->begin, &(int64_t){ EVENT_NO_TIME });
	width = outbuf_size(out) - start;
	out->next -= width;

	render_colour(out, sink->colour, COLOUR_BOLD);
	put_format(out, "%-*s   DURATION      SELF%s  %-*s  %-*s  FIELDS", width, "BEGAN",
		   first->account ? "   RUNNING  RUNNABLE   BLOCKED   UNKNOWN" : "",
		   (int)rows->thread_width, "THREAD", (int)rows->name_width, "SPAN");
	render_colour(out, sink->colour, COLOUR_NONE);
	put_char(out, '\n');
}

static void put_cell(struct outbuf *out, const char *text)
{
	put_spaces(out, 10 - MIN(strlen(text), 9));
	put_string(out, text);
}

static void write_times(struct outbuf *out, const struct span *span)
{
	const bool finished = span->state == SPAN_FINISHED;

	put_string(out, finished ? " " : "");
	put_cell(out, finished ? text_duration(span_duration(span)).text : "unfinished");
	put_cell(out, finished ? text_duration(span_self_time(span)).text : "-");
	for (enum thread_state state = 0; span->account && state < NUM_STATES; state++) {
		const uint64_t ns = span->account->split.ns[state];

		put_cell(out, ns ? text_duration(ns).text : "-");
	}
	put_string(out, "  ");
}

static void write_span(struct sink *sink, const struct span *span)
{
	struct rows *rows = sink->state;
	struct outbuf *out = sink->out;
	size_t start, used;

	if (span->kind->phantom)
		return;
	if (!rows->has_heading)
		write_heading(sink, span);
	render_colour(out, sink->colour, COLOUR_DIM);
	column_put_time(sink, span->begin, &rows->previous);
	render_colour(out, sink->colour, COLOUR_NONE);
	write_times(out, span);

	render_colour(out, sink->colour, COLOUR_GREEN);
	start = outbuf_size(out);
	render_thread_text(out, *span->comm.text ? span->comm.text : NULL, span->pid, span->tid);
	end_column(out, &rows->thread_width, width_since(out, start));
	render_colour(out, sink->colour, COLOUR_BOLD);
	start = outbuf_size(out);
	put_terminal(out, span->kind->name, strlen(span->kind->name));
	used = width_since(out, start);
	render_colour(out, sink->colour, COLOUR_NONE);
	if (span->first.fields.count || span->last.fields.count) {
		end_column(out, &rows->name_width, used);
		/* The fields bring their own gap. */
		out->next -= 2;
		span_text_put_fields(out, span);
	}
	put_string(out, span->lossy ? "  (events were lost meanwhile)\n" : "\n");
	outbuf_end_record(out);
}

const struct sink_format sink_spans_text = {
	.user = SINK_SPANS,
	.state_size = sizeof(struct rows),
	.splits_spans = true,
	.span = write_span,
};
