// SPDX-License-Identifier: GPL-2.0
#include "commands/read_options.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/message.h"

#define HELP_COLUMN 23

static bool is_offered(const struct pipeline *pipeline, const struct sink_format *format)
{
	return format->user == pipeline->user && format->option;
}

static void put_help(struct outbuf *out, const struct sink_format *format)
{
	put_format(out, "      --%-*s ", HELP_COLUMN - (int)sizeof("      --"), format->option);
	for (const char *c = format->help; *c; c++) {
		if (*c == '\t')
			put_spaces(out, HELP_COLUMN);
		else
			put_char(out, *c);
	}
	put_char(out, '\n');
}

int read_options_next(struct pipeline *pipeline, int argc, char **argv, const char *shorts,
		      const struct option *longs)
{
	struct option *all = NULL;
	struct outbuf help = {};
	size_t count = 0;
	int option;

	for (; longs->name; longs++)
		APPEND(all, count, *longs);
	for (int i = 0; sink_formats[i]; i++) {
		if (!is_offered(pipeline, sink_formats[i]))
			continue;
		APPEND(all, count,
		       ((struct option){ sink_formats[i]->option, no_argument, NULL,
					 OPTION_FIRST_FORMAT + i }));
		put_help(&help, sink_formats[i]);
	}
	APPEND(all, count, (struct option){});
	put_char(&help, '\0');

	options_insert_help(help.start);
	while ((option = options_next(argc, argv, shorts, all)) >= OPTION_FIRST_FORMAT) {
		const struct sink_format *format = sink_formats[option - OPTION_FIRST_FORMAT];

		if (pipeline->format && pipeline->format->option && pipeline->format != format)
			die_usage("give --%s or --%s, not both", pipeline->format->option,
				  format->option);
		pipeline->format = format;
	}
	options_insert_help("");
	outbuf_free(&help);
	free(all);
	return option;
}

void read_options_need_format(const struct pipeline *pipeline)
{
	struct outbuf names = {};

	if (pipeline->format)
		return;
	for (const struct sink_format *const *format = sink_formats; *format; format++) {
		if (is_offered(pipeline, *format))
			put_format(&names, "%s--%s", outbuf_size(&names) ? " or " : "",
				   (*format)->option);
	}
	die_usage("name the format: %s", outbuf_take(&names));
}

static void parse_time(const char *option, const char *text, struct time_arg *arg)
{
	if (!time_arg_parse(text, arg))
		die_usage(
			"%s takes a time such as 1.5s, 14:03:07.25, '2025-06-30 14:03' or @1751292187.25, not '%s'",
			option, text);
}

static enum time_style parse_time_style(const char *text)
{
	static const char *const names[] = {
		[TIME_WALL] = "wall",
		[TIME_DATE] = "date",
		[TIME_RELATIVE] = "relative",
		[TIME_DELTA] = "delta",
	};

	return options_choice("--time", text, names, ARRAY_SIZE(names),
			      "wall, date, relative or delta");
}

static bool parse_colour(const char *text)
{
	static const char *const names[] = { "never", "always", "auto" };
	const bool answers[] = { false, true, pipeline_colour_wanted() };

	return answers[options_choice("--color", text, names, ARRAY_SIZE(names),
				      "always, never or auto")];
}

bool read_options_take(struct pipeline *pipeline, int option)
{
	struct filter *filter = &pipeline->filter;

	switch (option) {
	case 'e':
	case 'x':
		patterns_add(&filter->patterns, optarg, option == 'x');
		break;
	case 'l':
		filter->has_level = true;
		filter->level = options_level("-l", optarg);
		break;
	case 'p':
		options_ids("-p", optarg, 0, &filter->pids);
		break;
	case OPTION_TID:
		options_ids("--tid", optarg, 0, &filter->tids);
		break;
	case OPTION_SINCE:
		parse_time("--since", optarg, &filter->since);
		break;
	case OPTION_UNTIL:
		parse_time("--until", optarg, &filter->until);
		break;
	case OPTION_WHERE:
		where_option_take(&pipeline->where, optarg);
		break;
	case OPTION_SPAN:
		if (!pairing_add_rule(pipeline->pairing, optarg))
			die_usage(
				"--span takes BEGIN,END or BEGIN,END,FIELD, such as queue:put,queue:take,id; not '%s'",
				optarg);
		break;
	case OPTION_TIME:
		pipeline->sink.time_style = parse_time_style(optarg);
		break;
	case OPTION_COLOR:
		pipeline->sink.colour = parse_colour(optarg);
		break;
	default:
		return false;
	}
	return true;
}
