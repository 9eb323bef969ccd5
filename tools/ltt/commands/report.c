// SPDX-License-Identifier: GPL-2.0
#include "commands/command.h"
#include "commands/read_to_file.h"

static int run(int argc, char **argv)
{
	return read_to_file(SINK_REPORT, argc, argv);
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
