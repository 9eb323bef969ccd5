/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An output format: the end of the stream, and the only place where values become
 * text. A format is one file in this folder, and one line in formats.c.
 */
#ifndef LTT_SINK_H
#define LTT_SINK_H

#include "base/error.h"
#include "event/flows.h"
#include "event/summary.h"

enum time_style {
	TIME_WALL, /* the local time of day */
	TIME_DATE, /* the same, with the date */
	TIME_RELATIVE, /* seconds since the origin */
	TIME_DELTA, /* seconds since the line before */
};

/**
 * struct sink - what a format is given
 * @out: to write to. Call outbuf_end_record() wherever it may be cut.
 * @registry: of the events' names and threads
 * @error: for error_skip(), if the format has to leave something out
 * @origin: the time of the trace's first event, chosen or not
 * @longest_name: the length of the longest name that is expected; 0 if unknown
 * @colour: the user wants colours
 * @time_style: and times like this
 * @flow: of the event or the span that it is being given
 * @around: for a format that has @opened, the open span directly around the span that is being
 *	opened, the event that is not paired, or the stretch; NULL if there is none
 * @state: the format's own, zeroed at first
 * @num_left_out: the format adds the events that it has no place for
 * @notes: its @end may put lines here, each with a newline, for the user to hear
 */
struct sink {
	struct outbuf *out;
	struct registry *registry;
	struct error *error;
	int64_t origin;
	size_t longest_name;
	bool colour;
	enum time_style time_style;
	struct flow_place flow;
	struct span *around;
	void *state;
	uint64_t num_left_out;
	struct outbuf notes;
};

enum sink_user {
	SINK_PRINT, /* and tail */
	SINK_STATS,
	SINK_SPANS,
	SINK_DIFF,
	SINK_EXPORT,
	SINK_REPORT,
};

/**
 * struct sink_format - an output format. Any of its functions may be NULL.
 * @user: the command that offers it
 * @option: the long option that chooses it; NULL for the command's default
 * @help: for --help, beside the option; further lines begin with a tab
 * @afterwards: for export's closing message: what to do with the file
 * @state_size: of struct sink's @state
 * @splits_spans: it wants each span's @account, as a format with @stretch or @summary has it
 * @begin: comes first
 * @event: gets each event; @paired if it is also in a span, or in a thread's stretches
 * @loss: gets each loss
 * @opened: gets each span as it begins, before that event. Only what its first event says may
 *	be read then. The format may set the span's @sink_state, which it must free itself.
 * @span: gets each span, once it is no longer open. Of two that began at the same time the outer
 *	comes first. Events are paired only if this or @summary is there.
 * @stretch: gets each thread's states, if the trace has the scheduler's events
 * @summary: comes after the last of those
 * @end: comes last
 */
struct sink_format {
	enum sink_user user;
	const char *option;
	const char *help;
	const char *afterwards;
	size_t state_size;
	bool splits_spans;

	void (*begin)(struct sink *sink);
	void (*event)(struct sink *sink, const struct event *event, bool paired);
	void (*loss)(struct sink *sink, const struct loss *loss);
	void (*opened)(struct sink *sink, struct span *span);
	void (*span)(struct sink *sink, const struct span *span);
	void (*stretch)(struct sink *sink, const struct stretch *stretch);
	void (*summary)(struct sink *sink, const struct summary *summary);
	void (*end)(struct sink *sink);
};

/* Ends with NULL. */
extern const struct sink_format *const sink_formats[];

#endif
