// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <sys/param.h>

#include "commands/command.h"
#include "sink/format.h"
#include "source/input.h"
#include "base/message.h"
#include "commands/options.h"
#include "base/put.h"

/* A trace may declare a long name that it never uses. */
#define NAME_WIDTH_AT_FIRST 32

enum {
	OPTION_JSON = OPTION_AFTER_FILTER,
	OPTION_TIME,
	OPTION_COLOR
};

static const char help[] =
	"Usage: ltt print [OPTION...] [DIR...]\n"
	"\n"
	"Show events, one a line: time, CPU, thread, pid/tid, name and fields. Losses are\n"
	"shown where they happened.\n"
	"\n" FILTER_HELP "\n"
	"How:\n"
	"      --time STYLE    wall (the time of day; the default), date, relative (to the\n"
	"                      first event) or delta (since the line before)\n"
	"      --color WHEN    always, never, or auto: on a terminal, unless NO_COLOR is set\n"
	"      --json          one object a line, with time_ns, cpu, pid, tid, comm,\n"
	"                      facility, event and fields\n"
	"\n"
	"Example:\n"
	"  ltt print -e 'http:*' --since 1.5s --time delta\n";

static enum time_style parse_time_style(const char *text)
{
	static const char *const names[] = {
		[TIME_WALL] = "wall",
		[TIME_DATE] = "date",
		[TIME_RELATIVE] = "relative",
		[TIME_DELTA] = "delta",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (!strcmp(text, names[i]))
			return i;
	}
	die_usage("--time takes wall, date, relative or delta, not '%s'", text);
}

static void parse_options(int argc, char **argv, struct filter *filter, struct format *format)
{
	static const struct option longs[] = {
		FILTER_LONG_OPTIONS,
		{ "json", no_argument, NULL, OPTION_JSON },
		{ "time", required_argument, NULL, OPTION_TIME },
		{ "color", required_argument, NULL, OPTION_COLOR },
		{ 0 },
	};
	int option;

	while ((option = options_next(argc, argv, FILTER_SHORT_OPTIONS, longs)) != -1) {
		if (option == OPTION_JSON)
			format->json = true;
		else if (option == OPTION_TIME)
			format->time_style = parse_time_style(optarg);
		else if (option == OPTION_COLOR)
			format->colour = colour_parse(optarg, stdout);
		else
			filter_add_option(filter, option, optarg);
	}
}

static void print_entry(struct format *format, const struct entry *entry)
{
	struct event event = entry->event;

	if (entry->is_loss) {
		format_loss(format, &entry->loss);
		return;
	}
	/* As in `ltt tail`, a line of text has room only for a container's identity. */
	if (!format->json && entry->beside_recorder)
		event.context.count = 0;
	format_event(format, &event);
}

static int run(int argc, char **argv)
{
	static char buffer[1 << 16];
	struct format format = { .out = stdout, .colour = colour_wanted(stdout) };
	struct filter filter = { 0 };
	const struct entry *entry;
	struct input *input;
	int status;

	parse_options(argc, argv, &filter, &format);
	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	input = input_open(argv + optind, argc - optind, &filter);

	entry = input_next(input);
	format.name_width = MIN(input_longest_name(input), NAME_WIDTH_AT_FIRST);
	for (; entry; entry = input_next(input)) {
		format.origin = input_origin(input);
		print_entry(&format, entry);
	}

	status = input_close(input);
	filter_free(&filter);
	return status;
}

const struct command command_print = {
	.name = "print",
	.summary = "show a trace's events, as text or JSON",
	.help = help,
	.run = run,
};
