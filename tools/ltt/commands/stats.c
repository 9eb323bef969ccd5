// SPDX-License-Identifier: GPL-2.0
#include "commands/command.h"
#include "commands/reading.h"

#define SLOWEST_MAX 1000

static int run(int argc, char **argv)
{
	static const struct option longs[] = {
		FILTER_OPTIONS,
		SPAN_OPTION,
		COLOR_OPTION,
		{ "by", required_argument, NULL, OPTION_BY },
		{ "slowest", required_argument, NULL, 'n' },
		{},
	};
	struct reading reading = {};
	struct pipeline *pipeline = &reading.pipeline;
	int option;

	pipeline_init(pipeline, SINK_STATS);
	while ((option = read_options_next(pipeline, argc, argv, FILTER_SHORTS "n:", longs)) !=
	       -1) {
		if (option == OPTION_BY)
			where_option_take_groups(&pipeline->summary.groups, optarg);
		else if (!read_options_take(pipeline, option))
			pipeline->summary.list_max = options_number("-n", optarg, 0, SLOWEST_MAX);
	}
	reading_open(&reading, argc, argv);
	return reading_run(&reading, NULL);
}

const struct command command_stats = {
	.name = "stats",
	.summary = "count a trace's events, and find its slow spans",
	.help = "Usage: ltt stats [OPTION...] [DIR...]\n\n"
		"Count events by name and by process. For spans, show p50, p99, max, a histogram,\n"
		"and the slowest with their fields and the steps that took the time. Give each\n"
		"counter's least, mean and greatest value, and follow flows from step to step.\n\n" FILTER_HELP
		"\n" SPAN_HELP "\n"
		"How:\n"
		"      --by FIELD       show instead a row for each value of FIELD, or of $comm\n"
		"                       and the like; it may be repeated, or take a list\n"
		"  -n, --slowest N      list N spans of each name, and N flows of each way;\n"
		"                       3 by default\n" COLOR_HELP FORMATS_HELP "\n"
		"Examples:\n"
		"  ltt stats --by command\n"
		"  ltt stats --where 'path == \"/api/*\"'\n"
		"  ltt stats --span queue:put,queue:take,id -n 10\n",
	.run = run,
};
