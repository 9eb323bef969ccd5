// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/descriptor.h"
#include "base/message.h"
#include "commands/clock_notes.h"
#include "commands/command.h"
#include "commands/read_options.h"
#include "commands/recording.h"
#include "source/live.h"

/* A quarter of the 200 ms in which an event should be on screen. */
#define FLUSH_PERIOD (50 * NS_PER_MS)

struct tail {
	struct session session;
	struct reader reader;
	struct pipeline pipeline;
};

static void parse_options(int argc, char **argv, struct tail *tail)
{
	static const struct option longs[] = { RECORDING_OPTIONS, TIME_OPTION, COLOR_OPTION, {} };
	int option;

	trace_options_init(&tail->session.request, LTT_MODE_DISCARD);
	while ((option = read_options_next(&tail->pipeline, argc, argv, RECORDING_SHORTS, longs)) !=
	       -1) {
		if (!recording_option(&tail->session, option))
			read_options_take(&tail->pipeline, option);
	}
	/* Only plain lines of text can have COMMAND's own among them. */
	tail->session.owns_stdout = tail->pipeline.format->option;
}

/* Shows, in order of time, all that happened before @limit. */
static bool show_until(struct tail *tail, int64_t limit)
{
	struct pipeline *pipeline = &tail->pipeline;

	input_refill(&pipeline->input);
	while (pipeline_run(pipeline, limit) && !pipeline->out.error)
		continue;
	outbuf_flush(&pipeline->out);
	return !input_failed(&pipeline->input) && reader_tidy(&tail->reader, &pipeline->error);
}

/* A failure of the output ends this too, and is left in the pipeline's buffer. */
static bool follow(struct tail *tail)
{
	const int64_t clock_offset = definitions_header(tail->reader.definitions)->clock_offset;
	struct error *error = &tail->pipeline.error;
	struct outbuf *out = &tail->pipeline.out;
	enum session_event event;
	uint64_t time;

	while (!out->error && (event = session_wait(&tail->session, error)) != SESSION_END) {
		if (event == SESSION_ERROR || !trace_flush(tail->session.trace, &time, error) ||
		    !show_until(tail, time + clock_offset))
			return false;
		if (event == SESSION_CLOCK)
			clock_note_step(
				&tail->session.step,
				"Times of day from now on are off by that much, until tail is run again.");
		/* A write would tell us too, but the next event may be hours away. */
		if (!out->error && descriptor_has_lost_reader(out->fd))
			out->error = EPIPE;
	}
	if (!trace_stop(tail->session.trace, error) ||
	    (!out->error && !show_until(tail, INT64_MAX)))
		return false;
	pipeline_end(&tail->pipeline);
	outbuf_flush(out);
	return true;
}

static void advise(struct tail *tail)
{
	struct ltt_status_ext status;

	if (!trace_status(tail->session.trace, &status, &tail->pipeline.error))
		die_error(&tail->pipeline.error);
	recording_advise(&tail->session, &status.base, tail->reader.definitions, false);
}

/* Returns the status to exit with. @out_error is the errno value that ended the output, or 0. */
static int finish(struct session *session, int out_error, struct error *error)
{
	if (out_error == EPIPE || out_error == EINTR)
		return session_close(session, true, error);
	if (out_error) {
		message_unwritten(NULL, out_error);
		session_close(session, false, error);
		return EXIT_FAILURE;
	}
	return session_close(session, false, error);
}

static int run(int argc, char **argv)
{
	struct tail tail = { .session.period = FLUSH_PERIOD };
	struct error *error = &tail.pipeline.error;
	int result, out_error;

	pipeline_init(&tail.pipeline, SINK_PRINT);
	parse_options(argc, argv, &tail);
	recording_open(&tail.session, argc, argv, error);
	if (!reader_open(&tail.reader, tail.session.trace, LTT_READ_FOLLOW, error))
		die_error(error);
	session_watch_clock(&tail.session,
			    definitions_header(tail.reader.definitions)->clock_offset);
	input_add(&tail.pipeline.input, live_open(&tail.reader, error));
	pipeline_begin(&tail.pipeline);

	result = session_launch(&tail.session, error);
	if (result < 0 || (!result && !follow(&tail)))
		die_error(error);
	out_error = tail.pipeline.out.error;
	if (!result && !out_error)
		advise(&tail);
	pipeline_free(&tail.pipeline);
	reader_close(&tail.reader);
	return result ?: finish(&tail.session, out_error, error);
}

const struct command command_tail = {
	.name = "tail",
	.summary = "show events as they happen",
	.help = "Usage: ltt tail [OPTION...] [-- COMMAND [ARGUMENT...]]\n\n"
		"Show the events of COMMAND and its descendants, live and in time order, and exit\n"
		"as COMMAND did. With no COMMAND, show all that you may see until Ctrl-C. With\n"
		"--json, COMMAND's own output goes to stderr.\n\n" RECORDING_HELP TRACE_BUFFER_HELP
			TIME_HELP COLOR_HELP FORMATS_HELP "\n" TRACE_HELP
		"\nOf those, only:\n" WHERE_HELP
		"                       A span that matches only at its end is shown then.\n\n"
		"Examples:\n"
		"  ltt tail -- ./server\n"
		"  ltt tail -p 4242 -e 'http:*' --json | jq .fields\n"
		"  ltt tail --where '$duration > 50ms' -- ./server\n",
	.run = run,
};
