// SPDX-License-Identifier: GPL-2.0
#include "base/message.h"
#include "commands/command.h"
#include "commands/notes.h"
#include "commands/reading.h"

static int run(int argc, char **argv)
{
	static const struct option longs[] = {
		FILTER_OPTIONS, SPAN_OPTION, TIME_OPTION, COLOR_OPTION, {}
	};
	struct reading reading = {};
	struct pipeline *pipeline = &reading.pipeline;
	int status;

	pipeline_init(pipeline, SINK_SPANS);
	while (read_options_take(pipeline,
				 read_options_next(pipeline, argc, argv, FILTER_SHORTS, longs)))
		continue;
	reading_open(&reading, argc, argv);
	status = reading_run(&reading, NULL);
	notes_on_losses(&pipeline->summary, "the trace");
	if (!pipeline->num_spans && pipeline->input.num_taken)
		message("these events make no spans. To time two events, use --span BEGIN,END.");
	return status;
}

const struct command command_spans = {
	.name = "spans",
	.summary = "list a trace's spans, as a table, JSON or CSV",
	.help = "Usage: ltt spans [OPTION...] [DIR...]\n\n"
		"Show a row for each span, in the order in which they ended: when it began, how\n"
		"long it took, its time in no step, its thread and its fields. With the\n"
		"scheduler's events, also how long it ran, waited for a CPU and was blocked.\n\n" FILTER_HELP
		"\n" SPAN_HELP "\n"
		"How:\n" TIME_HELP COLOR_HELP FORMATS_HELP "\n"
		"Examples:\n"
		"  ltt spans --where '$duration > 50ms'\n"
		"  ltt spans -e http:request --csv >requests.csv\n",
	.run = run,
};
