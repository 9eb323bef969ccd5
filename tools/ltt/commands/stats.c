// SPDX-License-Identifier: GPL-2.0
#include "commands/command.h"
#include "sink/format.h"
#include "source/input.h"
#include "commands/options.h"
#include "event/pairing.h"
#include "base/put.h"
#include "event/summary.h"

#define SLOWEST_DEFAULT 3
#define SLOWEST_MAX 1000

enum {
	OPTION_JSON = OPTION_AFTER_FILTER,
	OPTION_SPAN,
	OPTION_COLOR,
};

struct request {
	struct filter filter;
	struct summary summary;
	struct pairing *pairing;
	bool json, colour;
};

static const char help[] =
	"Usage: ltt stats [OPTION...] [DIR...]\n"
	"\n"
	"Count events by name and by process. For spans, show p50, p99, max, a histogram,\n"
	"and the slowest with their fields and the steps that took the time.\n"
	"\n" FILTER_HELP "\n" PAIRING_HELP "\n"
	"How:\n"
	"  -n, --slowest N     list N spans of each name; 3 by default\n"
	"      --color WHEN    always, never, or auto: on a terminal, unless NO_COLOR is set\n"
	"      --json          one object a line, of type total, event, process or span\n"
	"\n"
	"Example:\n"
	"  ltt stats --span queue:put,queue:take,id -n 10\n";

static void parse_options(int argc, char **argv, struct request *request)
{
	static const struct option longs[] = {
		FILTER_LONG_OPTIONS,
		{ "span", required_argument, NULL, OPTION_SPAN },
		{ "slowest", required_argument, NULL, 'n' },
		{ "color", required_argument, NULL, OPTION_COLOR },
		{ "json", no_argument, NULL, OPTION_JSON },
		{ 0 },
	};
	int option;

	while ((option = options_next(argc, argv, FILTER_SHORT_OPTIONS "n:", longs)) != -1) {
		if (option == OPTION_SPAN)
			pairing_add_option(request->pairing, optarg);
		else if (option == 'n')
			request->summary.list_max = options_number("-n", optarg, 0, SLOWEST_MAX);
		else if (option == OPTION_COLOR)
			request->colour = colour_parse(optarg, stdout);
		else if (option == OPTION_JSON)
			request->json = true;
		else
			filter_add_option(&request->filter, option, optarg);
	}
}

static int run(int argc, char **argv)
{
	struct request request = { .summary.list_max = SLOWEST_DEFAULT };
	const struct span_kind *kind;
	const struct entry *entry;
	struct input *input;
	int status;

	request.colour = colour_wanted(stdout);
	request.pairing = pairing_new(summary_take_span, &request.summary);
	parse_options(argc, argv, &request);
	if (request.json)
		pairing_keep_fields_as(request.pairing, format_values_json);

	input = input_open(argv + optind, argc - optind, &request.filter);
	input_always_show_progress(input);
	while ((entry = input_next(input))) {
		summary_take(&request.summary, entry);
		pairing_take(request.pairing, entry);
	}
	pairing_finish(request.pairing);
	for (size_t i = 0; (kind = pairing_kind(request.pairing, i)); i++)
		summary_take_kind(&request.summary, kind);

	summary_sort(&request.summary);
	if (request.json)
		summary_write_json(stdout, &request.summary);
	else
		summary_write_text(stdout, &request.summary, request.colour);

	summary_free(&request.summary);
	status = input_close(input);
	pairing_free(request.pairing);
	filter_free(&request.filter);
	return status;
}

const struct command command_stats = {
	.name = "stats",
	.summary = "count a trace's events, and find its slow spans",
	.help = help,
	.run = run,
};
