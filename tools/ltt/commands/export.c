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

	pipeline_init(pipeline, SINK_EXPORT);
	while ((option = read_options_next(pipeline, argc, argv, FILTER_SHORTS FILE_SHORTS,
					   longs)) != -1) {
		if (!destination_option(&destination, option))
			read_options_take(pipeline, option);
	}
	read_options_need_format(pipeline);
	return read_to_file(&reading, &destination, argc, argv);
}

const struct command command_export = {
	.name = "export",
	.summary = "write a trace for Perfetto or OpenTelemetry",
	.help = "Usage: ltt export FORMAT [OPTION...] [DIR...] -o FILE\n\n"
		"Write a trace in another tool's FORMAT:\n" FORMATS_HELP "\n" FILTER_HELP
		"\n" SPAN_HELP "\n" FILE_HELP "\n"
		"Examples:\n"
		"  ltt export --perfetto --since 2s --until 3s -o timeline.json\n"
		"  ltt export --otlp web-trace db-trace -o spans.jsonl\n",
	.run = run,
};
