// SPDX-License-Identifier: GPL-2.0
#include "commands/command.h"
#include "commands/read_to_file.h"

static int run(int argc, char **argv)
{
	return read_to_file(SINK_EXPORT, argc, argv);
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
