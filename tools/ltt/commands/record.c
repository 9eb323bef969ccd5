// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/recording.h"
#include "commands/sifting.h"

/* Half of the second that may be missing if we are killed. */
#define FLUSH_PERIOD (500 * NS_PER_MS)

struct recorder {
	struct session session;
	struct reader reader;
	struct output output;
	struct expression where;
	struct sifting sifting; /* if @where is not empty */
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
		if (option == OPTION_WHERE)
			where_option_take(&recorder->where, optarg);
		else if (!output_option(&recorder->output, option))
			recording_option(&recorder->session, option);
	}
	sifting_check(&recorder->where);
}

static bool show_progress(struct recorder *recorder)
{
	const struct ctf_totals *totals = ctf_totals(recorder->output.ctf);
	struct ltt_status_ext status;
	const struct ltt_counts *counts = &status.base.counts;

	if (!trace_status(recorder->session.trace, &status, &recorder->error))
		return false;
	progress("%s events, %s lost, %s",
		 text_count(recorder->where.root ? totals->events : counts->read + counts->buffered)
			 .text,
		 text_count(counts->discarded).text, text_size(totals->bytes).text);
	return true;
}

/* Returns what reader_drain() does. With --where, all before the time @flushed must be readable. */
static int copy_packets(struct recorder *recorder, uint64_t flushed)
{
	struct error *error = &recorder->error;
	int more;

	if (recorder->where.root)
		more = sifting_run(&recorder->sifting, flushed, error) ? 0 : -1;
	else
		more = reader_drain(&recorder->reader, output_write, &recorder->output, error);
	output_keep(&recorder->output, ctf_totals(recorder->output.ctf)->events);
	return more;
}

static bool take_turn(struct recorder *recorder, enum session_event event)
{
	struct error *error = &recorder->error;
	const bool flushes = event == SESSION_TICK || recorder->where.root;
	uint64_t time = 0;

	if (event == SESSION_ERROR)
		return false;
	if (recorder->session.request.args.mode == LTT_MODE_OVERWRITE) {
		output_keep(&recorder->output, false);
		if (!reader_tidy(&recorder->reader, error))
			return false;
	} else if ((flushes && !trace_flush(recorder->session.trace, &time, error)) ||
		   copy_packets(recorder, time) < 0) {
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
		more = copy_packets(recorder, UINT64_MAX);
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
	if (recorder->where.root)
		sifting_end(&recorder->sifting);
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
	if (recorder.where.root)
		sifting_begin(&recorder.sifting, &recorder.where, &recorder.reader, output_write,
			      &recorder.output, error);
	result = session_launch(&recorder.session, error);
	if (result < 0 || (!result && !record(&recorder)))
		die_error(error);
	if (!result)
		result = finish(&recorder);
	output_close(&recorder.output);
	expression_free(&recorder.where);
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
			TRACE_BUFFER_HELP "\n" TRACE_HELP "\nOf those, only:\n" WHERE_HELP
		"                       A span is judged by its beginning, so not by $duration.\n\n"
		"Examples:\n"
		"  ltt record -- ./server --port 8080\n"
		"  ltt record --sched -- make && ltt stats\n"
		"  ltt record -p 4242 -e 'http:*' -d 10 -o slow-requests\n",
	.run = run,
};
