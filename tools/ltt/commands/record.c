// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/clock_notes.h"
#include "commands/command.h"
#include "commands/flight.h"
#include "commands/recording.h"
#include "commands/rotation.h"
#include "commands/sifting.h"

/* Half of the second that may be missing if we are killed. */
#define FLUSH_PERIOD_MAX (500 * NS_PER_MS)
#define FLUSH_PERIOD_MIN (50 * NS_PER_MS)
#define FLUSHES_PER_RENEWAL 8

struct recorder {
	struct session session;
	struct reader reader;
	struct rotation rotation;
	struct flight flight; /* in overwrite mode */
	struct expression where;
	struct sifting sifting; /* if @where is not empty */
	unsigned int generation; /* of the reader's definitions */
	uint64_t renewed; /* when that began */
	struct error error;
};

static bool overwrites(const struct recorder *recorder)
{
	return recorder->session.request.args.mode == LTT_MODE_OVERWRITE;
}

static void parse_options(int argc, char **argv, struct recorder *recorder)
{
	static const struct option longs[] = {
		OUTPUT_OPTIONS, ROTATION_OPTIONS, RECORDING_OPTIONS, TRACE_MODE_OPTIONS, {},
	};
	int option;

	trace_options_init(&recorder->session.request, LTT_MODE_DISCARD);
	while ((option = options_next(argc, argv, RECORDING_SHORTS OUTPUT_SHORTS, longs)) != -1) {
		/* --lttng is for both the trace's layout and the command's libraries. */
		if (option == OPTION_WHERE)
			where_option_take(&recorder->where, optarg);
		else if (!rotation_option(&recorder->rotation, option) || option == OPTION_LTTNG)
			recording_option(&recorder->session, option);
	}
	sifting_check(&recorder->where);
	rotation_check(&recorder->rotation, recorder->session.request.args.mode);
	recorder->session.alarm_period = recorder->rotation.time;
	recorder->session.takes_usr2 = overwrites(recorder) || rotation_is_on(&recorder->rotation);
}

static bool can_write(const struct recorder *recorder)
{
	return !rotation_totals(&recorder->rotation).error;
}

static bool show_progress(struct recorder *recorder)
{
	const struct ctf_totals totals = rotation_totals(&recorder->rotation);
	struct ltt_status_ext status;
	const struct ltt_counts *counts = &status.base.counts;

	if (!trace_status(recorder->session.trace, &status, &recorder->error))
		return false;
	progress("%s events, %s lost, %s",
		 text_count(recorder->where.root ? totals.events : counts->read + counts->buffered)
			 .text,
		 text_count(counts->discarded).text, text_size(totals.bytes).text);
	return true;
}

/* Returns what reader_drain() does. With --where, all before the time @flushed must be readable. */
static int copy_packets(struct recorder *recorder, uint64_t flushed)
{
	struct rotation *rotation = &recorder->rotation;
	struct error *error = &recorder->error;
	int more;

	if (recorder->where.root)
		more = sifting_run(&recorder->sifting, flushed, error) ? 0 : -1;
	else
		more = reader_drain(&recorder->reader, rotation_write, rotation, error);
	output_keep(&rotation->output, rotation_totals(rotation).events);
	return more;
}

static void take_step(struct recorder *recorder)
{
	const struct clock_step *step = &recorder->session.step;

	if (overwrites(recorder)) {
		flight_take_step(&recorder->flight, step);
		clock_note_step(
			step,
			"The events so far will be saved with a time of day that is off by that much.");
		return;
	}
	rotation_take_step(&recorder->rotation, step);
	clock_note_step(
		step,
		rotation_is_on(&recorder->rotation) ?
			"The next event begins a folder that has the new time." :
			"The trace keeps to the old clock, so times of day from now on are off by that much.");
}

/* All that came before an alarm or a step of the clock is written first. */
static bool take_turn(struct recorder *recorder, enum session_event event)
{
	struct rotation *rotation = &recorder->rotation;
	struct error *error = &recorder->error;
	const bool flushes = event != SESSION_PACKET || recorder->where.root;
	uint64_t time = 0;

	if (event == SESSION_ERROR)
		return false;
	if (overwrites(recorder)) {
		output_keep(&rotation->output, false);
		if (!reader_tidy(&recorder->reader, error))
			return false;
	} else if ((flushes && !trace_flush(recorder->session.trace, &time, error)) ||
		   copy_packets(recorder, time) < 0) {
		return false;
	}

	if (event == SESSION_CLOCK)
		take_step(recorder);
	else if (event == SESSION_ALARM && overwrites(recorder))
		flight_snapshot(&recorder->flight);
	else if (event == SESSION_ALARM)
		rotation_request(rotation);
	else if (event == SESSION_TICK)
		ctf_check(rotation->output.ctf);
	return event != SESSION_TICK || show_progress(recorder);
}

/*
 * All the definitions that come between two flushes are in memory at once. So we flush sooner
 * while they come fast, and at the start, when we cannot know.
 */
static void set_pace(struct recorder *recorder)
{
	const unsigned int generation = definitions_generation(recorder->reader.definitions);
	const uint64_t now = clock_now();
	uint64_t period;

	if (generation != recorder->generation) {
		recorder->generation = generation;
		recorder->renewed = now;
	}
	period = MAX((now - recorder->renewed) / FLUSHES_PER_RENEWAL, FLUSH_PERIOD_MIN);
	session_set_period(&recorder->session, MIN(period, FLUSH_PERIOD_MAX));
}

static bool record(struct recorder *recorder)
{
	enum session_event event;
	int more;

	recorder->renewed = clock_now();
	while (can_write(recorder) &&
	       (event = session_wait(&recorder->session, &recorder->error)) != SESSION_END) {
		if (!take_turn(recorder, event))
			return false;
		set_pace(recorder);
	}
	if (!trace_stop(recorder->session.trace, &recorder->error))
		return false;
	if (session_check_clock(&recorder->session))
		take_step(recorder);
	if (overwrites(recorder))
		flight_land(&recorder->flight, recorder->reader.definitions);
	do {
		more = copy_packets(recorder, UINT64_MAX);
	} while (more > 0 && can_write(recorder));
	return more >= 0;
}

/* Returns the status to exit with. */
static int finish(struct recorder *recorder)
{
	struct ctf_totals totals = rotation_finish(&recorder->rotation);
	struct output *output = &recorder->rotation.output;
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
	written = output_report(output, &totals, status.base.counts.overwritten,
				trace_lane_percent(&status));
	if (written || output->kept)
		rotation_report(&recorder->rotation, &totals);
	result = session_close(&recorder->session, false, &recorder->error);
	output_keep(output, written && !result);
	return written ? result : EXIT_WRAPPER;
}

static int run(int argc, char **argv)
{
	struct recorder recorder = {
		.session.period = FLUSH_PERIOD_MIN,
		.flight = { .session = &recorder.session,
			    .rotation = &recorder.rotation,
			    .where = &recorder.where },
		.error = ERROR_INIT,
	};
	struct error *error = &recorder.error;
	int result;

	message_act_as_wrapper();
	parse_options(argc, argv, &recorder);
	recording_open(&recorder.session, argc, argv, error);
	if (!reader_open(&recorder.reader, recorder.session.trace, LTT_READ_FOLLOW, error))
		die_error(error);
	session_watch_clock(&recorder.session,
			    definitions_header(recorder.reader.definitions)->clock_offset);
	rotation_begin(&recorder.rotation, recorder.reader.definitions, error);
	if (recorder.where.root)
		sifting_begin(&recorder.sifting, &recorder.where, &recorder.reader, rotation_write,
			      &recorder.rotation, error);
	result = session_launch(&recorder.session, error);
	if (result < 0 || (!result && !record(&recorder))) {
		shelf_free(&recorder.rotation.shelf, error);
		die_error(error);
	}
	if (!result)
		result = finish(&recorder);
	output_close(&recorder.rotation.output);
	expression_free(&recorder.where);
	return result;
}

const struct command command_record = {
	.name = "record",
	.summary = "record a command, or running programs, into a trace",
	.help = "Usage: ltt record [OPTION...] [-- COMMAND [ARGUMENT...]]\n\n"
		"Record the events of COMMAND and its descendants until all of them have ended,\n"
		"and exit as COMMAND did. With no COMMAND, record all that you may see until\n"
		"Ctrl-C. ltt's own failures exit 125.\n\n" OUTPUT_HELP ROTATION_HELP RECORDING_HELP
		"      --mode MODE      what a full buffer does to a new event:\n"
		"                         discard    drops and counts it (the default)\n"
		"                         block      makes the program wait\n"
		"                         overwrite  drops the oldest: the trace holds the last\n"
		"                                    moments before COMMAND ended, and SIGUSR2\n"
		"                                    saves a snapshot into a numbered folder\n" TRACE_WAIT_HELP
			TRACE_BUFFER_HELP "\n" TRACE_HELP "\nOf those, only:\n" WHERE_HELP
		"                       A span is judged by its beginning, so not by $duration.\n\n"
		"Examples:\n"
		"  ltt record -- ./server --port 8080\n"
		"  ltt record --sched -- make && ltt stats\n"
		"  ltt record -p 4242 -e 'http:*' -d 10 -o slow-requests\n"
		"  ltt record -p 4242 --rotate-size 100M --keep 20 -o server\n",
	.run = run,
};
