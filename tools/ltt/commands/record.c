// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "base/clock.h"
#include "commands/command.h"
#include "base/message.h"
#include "commands/options.h"
#include "sink/ctf/trace_dir.h"
#include "control/reader.h"
#include "control/session.h"
#include "base/text.h"
#include "control/trace.h"

/* Half of the second that may be missing if we are killed. */
#define FLUSH_PERIOD (500 * NS_PER_MS)

static void parse(int argc, char **argv, struct session *session, struct output *output)
{
	static const struct option options[] = {
		OUTPUT_OPTIONS,
		SELECTION_OPTIONS,
		SELECTION_MODE_OPTIONS,
		{ "duration", required_argument, NULL, 'd' },
		{},
	};
	int option;

	selection_init(&session->selection, LTT_MODE_DISCARD);
	while ((option = options_next(argc, argv, "+d:" OUTPUT_SHORTS SELECTION_SHORTS, options)) !=
	       -1) {
		if (output_option(output, option) || selection_option(&session->selection, option))
			continue;
		session->duration = options_duration("-d", optarg);
		if (!session->duration)
			die_usage("-d takes a time above 0");
	}
	session->command = optind < argc ? argv + optind : NULL;
	session->can_block = session->selection.args.mode == LTT_MODE_DISCARD;
}

static void show_progress(int trace, const struct ctf_totals *totals)
{
	struct ltt_counts counts = trace_status(trace).counts;

	progress("%s events, %s lost, %s", text_count(counts.read + counts.buffered).text,
		 text_count(counts.discarded).text, text_size(totals->bytes).text);
}

static void record(struct session *session, struct reader *reader, struct ctf *ctf)
{
	bool follows = session->selection.args.mode != LTT_MODE_OVERWRITE;
	const struct ctf_totals *totals = ctf_totals(ctf);
	enum session_event event;

	while (!totals->error && (event = session_wait(session)) != SESSION_END) {
		if (follows && event == SESSION_TICK)
			trace_flush(session->trace);
		if (follows)
			reader_copy(reader, ctf);
		else if (reader_tidy(reader))
			ctf_forget_types(ctf);
		output_keep(totals->events);
		if (event == SESSION_TICK)
			show_progress(session->trace, totals);
	}
	trace_stop(session->trace);
	while (reader_copy(reader, ctf))
		continue;
}

static int run_record(int argc, char **argv)
{
	struct session session = { .period = FLUSH_PERIOD };
	struct output output = { .folder = OUTPUT_DEFAULT };
	struct ltt_status status;
	struct ctf_totals totals;
	struct reader reader;
	struct ctf *ctf;
	bool written;
	int failure;

	message_act_as_wrapper();
	parse(argc, argv, &session, &output);
	session_open(&session);
	reader_open(&reader, session.trace, LTT_READ_FOLLOW);
	ctf = output_begin(&output, reader.facilities);
	failure = session_launch(&session);
	if (failure)
		exit(failure);

	record(&session, &reader, ctf);
	totals = ctf_close(ctf);
	output_keep(totals.events);
	reader_close(&reader);
	status = trace_status(session.trace);
	if (!totals.error)
		session_advise(&session, &status);
	written = output_report(output.folder, &totals, status.counts.overwritten);
	failure = session_close(&session, written ? SESSION_FINISHED : SESSION_FAILED);
	output_keep(!failure);
	return failure;
}

const struct command command_record = {
	.name = "record",
	.summary = "record a command, or running programs, into a trace",
	.help = "Usage: ltt record [OPTION...] [-- COMMAND [ARGUMENT...]]\n\n"
		"Record the events of COMMAND and its descendants until all of them have ended,\n"
		"and exit as COMMAND did. With no COMMAND, record all that you may see until\n"
		"Ctrl-C. ltt's own failures exit 125.\n\n" OUTPUT_HELP
		"  -d, --duration TIME  stop after so many seconds, and send COMMAND a SIGTERM\n"
		"      --mode MODE      what a full buffer does to a new event:\n"
		"                         discard    drops and counts it (the default)\n"
		"                         block      makes the program wait\n"
		"                         overwrite  drops the oldest: the trace holds the last\n"
		"                                    moments before COMMAND ended\n" SELECTION_WAIT_HELP
			SELECTION_BUFFER_HELP "\n" SELECTION_HELP "\n"
		"Examples:\n"
		"  ltt record -- ./server --port 8080\n"
		"  ltt record -p 4242 -e 'http:*' -d 10 -o slow-requests\n",
	.run = run_record,
};
