// SPDX-License-Identifier: GPL-2.0
#include "commands/command.h"
#include "commands/read_to_file.h"

static int run(int argc, char **argv)
{
	static const struct option longs[] = { FILTER_OPTIONS, SPAN_OPTION, FILE_OPTIONS, {} };
	struct reading reading = {};
	struct pipeline *pipeline = &reading.pipeline;
	struct destination destination = {};
	int option;

	pipeline_init(pipeline, SINK_REPORT);
	while ((option = read_options_next(pipeline, argc, argv, FILTER_SHORTS FILE_SHORTS,
					   longs)) != -1) {
		if (!destination_option(&destination, option))
			read_options_take(pipeline, option);
	}
	return read_to_file(&reading, &destination, argc, argv);
}

const struct command command_report = {
	.name = "report",
	.summary = "write a web page that shows what was slow, and why",
	.help = "Usage: ltt report [OPTION...] [DIR...] -o FILE\n\n"
		"Write one HTML file, which needs no network. It has each span's latency over\n"
		"time, its histogram and its slowest instances as waterfalls, and the trace's\n"
		"flows, threads, counters and losses.\n\n" FILTER_HELP "\n" SPAN_HELP "\n" FILE_HELP
		"\n"
		"Example:\n"
		"  ltt report -o report.html\n",
	.run = run,
};
