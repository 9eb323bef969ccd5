// SPDX-License-Identifier: GPL-2.0
#include "commands/command.h"
#include "commands/reading.h"

static int run(int argc, char **argv)
{
	static const struct option longs[] = { FILTER_OPTIONS, TIME_OPTION, COLOR_OPTION, {} };
	struct reading reading = {};
	struct pipeline *pipeline = &reading.pipeline;

	pipeline_init(pipeline, SINK_PRINT);
	while (read_options_take(pipeline,
				 read_options_next(pipeline, argc, argv, FILTER_SHORTS, longs)))
		continue;
	reading_open(&reading, argc, argv);
	return reading_run(&reading, NULL);
}

const struct command command_print = {
	.name = "print",
	.summary = "show a trace's events, as text or JSON",
	.help = "Usage: ltt print [OPTION...] [DIR...]\n\n"
		"Show events, one a line: time, CPU, thread, pid/tid, name and fields. Losses are\n"
		"shown where they happened.\n\n" FILTER_HELP "\n"
		"How:\n" TIME_HELP COLOR_HELP FORMATS_HELP "\n"
		"Examples:\n"
		"  ltt print --where 'id == 13'\n"
		"  ltt print -e 'http:*' --since 1.5s --time delta\n",
	.run = run,
};
