/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The way from an input to a sink, for every command that shows events. Spans, flows,
 * threads' states and a summary are made on the way if the sink's format takes them.
 */
#ifndef LTT_PIPELINE_H
#define LTT_PIPELINE_H

#include "commands/why.h"
#include "event/choice.h"
#include "event/sieve.h"
#include "sink/sink.h"
#include "source/folders.h"

struct pipeline {
	struct error error;
	struct filter filter;
	struct expression where;
	struct registry registry;
	struct input input;
	const struct folders *folders; /* that @input reads; NULL if it is live */
	struct choice *choice; /* applies @where to folders */
	struct sieve *sieve; /* and this to a live input */
	struct pairing *pairing;
	uint64_t num_spans; /* that the format has been given */
	struct flows flows;
	struct why why;
	struct summary summary;
	enum sink_user user;
	const struct sink_format *format; /* NULL if @user has no default, until one is chosen */
	struct sink sink;
	const struct event *current; /* that @why is taking */
	struct outbuf out; /* to standard output, unless the command changes that */
};

/* Whether the output is a terminal that has colours, and NO_COLOR is unset or empty. */
bool pipeline_colour_wanted(void);

/* Then come the options, and the sources for @input. */
void pipeline_init(struct pipeline *pipeline, enum sink_user user);
void pipeline_begin(struct pipeline *pipeline);

/* Passes entries from before @limit to the sink. True if it has only paused, and there is more. */
bool pipeline_run(struct pipeline *pipeline, int64_t limit);

/* Gives the sink the rest, and says what went wrong with spans. The output is still to be flushed. */
void pipeline_end(struct pipeline *pipeline);
/* Closes the input, whose sources may report damage even now. */
void pipeline_free(struct pipeline *pipeline);

#endif
