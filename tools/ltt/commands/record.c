// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/recording.h"
#include "control/reader.h"

/* Half of the second that may be missing if we are killed. */
#define FLUSH_PERIOD (500 * NS_PER_MS)

struct recorder {
	struct session session;
	struct reader reader;
	struct output output;
	struct error error;
};

static void parse_options(int argc, char **argv, struct recorder *recorder)
{
	static const struct option longs[] = {
		OUTPUT_OPTIONS,
		RECORDING_OPTIONS,
		TRACE_MODE_OPTIONS,
		{},
	};
	int option;

	trace_options_init(&recorder->session.request, LTT_MODE_DISCARD);
	while ((option = options_next(argc, argv, RECORDING_SHORTS OUTPUT_SHORTS, longs)) != -1) {
		if (!output_option(&recorder->output, option))
			recording_option(&recorder->session, option);
	}
}

static bool show_progress(struct recorder *recorder)
{
	struct ltt_status_ext status;

	if (!trace_status(recorder->session.trace, &status, &recorder->error))
		return false;
	progress("%s events, %s lost, %s",
		 text_count(status.base.counts.read + status.base.counts.buffered).text,
		 text_count(status.base.counts.discarded).text,
		 text_size(ctf_totals(recorder->output.ctf)->bytes).text);
	return true;
}

/* Returns what reader_drain() does. */
static int copy_packets(struct recorder *recorder)
{
	int more =
		reader_drain(&recorder->reader, output_write, &recorder->output, &recorder->error);

	output_keep(&recorder->output, ctf_totals(recorder->output.ctf)->events);
	return more;
}

static bool take_turn(struct recorder *recorder, enum session_event event)
{
	struct error *error = &recorder->error;
	uint64_t time;

	if (event == SESSION_ERROR)
		return false;
	if (recorder->session.request.args.mode == LTT_MODE_OVERWRITE) {
		output_keep(&recorder->output, false);
		if (!reader_tidy(&recorder->reader, error))
			return false;
	} else if ((event == SESSION_TICK && !trace_flush(recorder->session.trace, &time, error)) ||
		   copy_packets(recorder) < 0) {
		return false;
	}
	return event != SESSION_TICK || show_progress(recorder);
}

static bool record(struct recorder *recorder)
{
	const struct ctf_totals *totals = ctf_totals(recorder->output.ctf);
	enum session_event event;
	int more;

	while (!totals->error &&
	       (event = session_wait(&recorder->session, &recorder->error)) != SESSION_END) {
		if (!take_turn(recorder, event))
			return false;
	}
	if (!trace_stop(recorder->session.trace, &recorder->error))
		return false;
	if (recorder->session.request.args.mode == LTT_MODE_OVERWRITE)
		ctf_pace(recorder->output.ctf);
	do {
		more = copy_packets(recorder);
	} while (more > 0 && !totals->error);
	return more >= 0;
}

/* Returns the status to exit with. */
static int finish(struct recorder *recorder)
{
	struct ctf_totals totals = output_finish(&recorder->output);
	struct ltt_status_ext status;
	bool written;
	int result;

	if (!trace_status(recorder->session.trace, &status, &recorder->error))
		die_error(&recorder->error);
	if (!totals.error)
		recording_advise(&recorder->session, &status.base, recorder->reader.definitions,
				 true);
	reader_close(&recorder->reader);
	written = output_report(&recorder->output, &totals, status.base.counts.overwritten,
				trace_lane_percent(&status));
	result = session_close(&recorder->session, false, &recorder->error);
	output_keep(&recorder->output, written && !result);
	return written ? result : EXIT_WRAPPER;
}

static int run(int argc, char **argv)
{
	struct recorder recorder = { .session.period = FLUSH_PERIOD, .error = ERROR_INIT };
	struct error *error = &recorder.error;
	int result;

	message_act_as_wrapper();
	parse_options(argc, argv, &recorder);
	recording_open(&recorder.session, argc, argv, error);
	if (!reader_open(&recorder.reader, recorder.session.trace, LTT_READ_FOLLOW, error))
		die_error(error);
	output_begin(&recorder.output, recorder.reader.definitions);
	result = session_launch(&recorder.session, error);
	if (result < 0 || (!result && !record(&recorder)))
		die_error(error);
	if (!result)
		result = finish(&recorder);
	output_close(&recorder.output);
	return result;
}

const struct command command_record = {
	.name = "record",
	.summary = "record a command, or running programs, into a trace",
	.help = "Usage: ltt record [OPTION...] [-- COMMAND [ARGUMENT...]]\n\n"
		"Record the events of COMMAND and its descendants until all of them have ended,\n"
		"and exit as COMMAND did. With no COMMAND, record all that you may see until\n"
		"Ctrl-C. ltt's own failures exit 125.\n\n" OUTPUT_HELP RECORDING_HELP
		"      --mode MODE      what a full buffer does to a new event:\n"
		"                         discard    drops and counts it (the default)\n"
		"                         block      makes the program wait\n"
		"                         overwrite  drops the oldest: the trace holds the last\n"
		"                                    moments before COMMAND ended\n" TRACE_WAIT_HELP
			TRACE_BUFFER_HELP "\n" TRACE_HELP "\n"
		"Examples:\n"
		"  ltt record -- ./server --port 8080\n"
		"  ltt record --sched -- make && ltt stats\n"
		"  ltt record -p 4242 -e 'http:*' -d 10 -o slow-requests\n",
	.run = run,
};
