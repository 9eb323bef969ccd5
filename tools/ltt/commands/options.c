// SPDX-License-Identifier: GPL-2.0
#include "commands/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/message.h"
#include "base/text.h"
#include "base/units.h"

static const char *help_text, *help_insert = "";

void options_set_help(const char *help)
{
	help_text = help;
}

void options_insert_help(const char *text)
{
	help_insert = text;
}

static noreturn void print_help(void)
{
	const char *rest = help_text + strcspn(help_text, HELP_INSERT);

	printf("%.*s%s%s", (int)(rest - help_text), help_text, *rest ? help_insert : "",
	       *rest ? rest + 1 : "");
	if (fflush(stdout) && errno != EPIPE)
		die_unwritten(NULL, errno);
	exit(EXIT_SUCCESS);
}

int options_next(int argc, char **argv, const char *shorts, const struct option *longs)
{
	int in_order = *shorts == '+', before = optind, option;
	const char *word;
	char letters[64];

	snprintf(letters, sizeof(letters), "%s:h%s", in_order ? "+" : "", shorts + in_order);
	opterr = 0;
	option = getopt_long(argc, argv, letters, longs, NULL);
	if (option != '?' && option != ':' && option != 'h')
		return option;

	/* optind stays put in the middle of a run of letters. */
	word = optind > before ? argv[optind - 1] : "";
	if (option == 'h' || !strcmp(word, "--help"))
		print_help();
	if (option == ':')
		die_usage("%s needs a value", word);
	if (!strncmp(word, "--", 2))
		die_usage("'%s' is not an option of this command", word);
	die_usage("'-%c' is not an option of this command", optopt);
}

uint64_t options_number(const char *option, const char *text, uint64_t min, uint64_t max)
{
	uint64_t value;
	char *end;

	errno = 0;
	value = strtoull(text, &end, 10);
	if (!isdigit((unsigned char)*text) || *end || errno || value < min || value > max)
		die_usage("%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", option,
			  min, max, text);
	return value;
}

uint64_t options_size(const char *option, const char *text)
{
	uint64_t bytes;

	if (!units_parse_size(text, &bytes))
		die_usage("%s takes a size such as 64k, 4M or 1GiB, not '%s'", option, text);
	return bytes;
}

uint64_t options_duration(const char *option, const char *text)
{
	uint64_t ns;

	if (!units_parse_duration(text, &ns))
		die_usage("%s takes seconds, or a time such as 250ms or 2m, not '%s'", option,
			  text);
	return ns;
}

enum ltt_level options_level(const char *option, const char *text)
{
	static const char *const long_names[] = { "emergency", "alert", "critical", "error",
						  "warn" };
	int level = text_choose(text, long_names, ARRAY_SIZE(long_names));

	if (level >= 0)
		return level;
	if (isdigit((unsigned char)*text))
		return options_number(option, text, LTT_LEVEL_EMERG, LTT_LEVEL_DEBUG);
	for (level = LTT_LEVEL_DEBUG; level >= LTT_LEVEL_EMERG; level--) {
		if (!strcasecmp(text, event_level_name(level)))
			return level;
	}
	die_usage("%s takes emerg, alert, crit, err, warning, notice, info or debug, not '%s'",
		  option, text);
}

unsigned int options_choice(const char *option, const char *text, const char *const *choices,
			    size_t count, const char *listed)
{
	int index = text_choose(text, choices, count);

	if (index < 0)
		die_usage("%s takes %s, not '%s'", option, listed, text);
	return index;
}

void options_ids(const char *option, const char *text, uint64_t min, struct ids *ids)
{
	static const char separators[] = ", \t\n";
	char *copy = xstrdup(text), *rest;
	const char *word = strtok_r(copy, separators, &rest) ?: text;

	for (; word; word = strtok_r(NULL, separators, &rest))
		APPEND(ids->items, ids->count, options_number(option, word, min, INT32_MAX));
	free(copy);
}

const char *options_trace_name(int argc, char **argv)
{
	if (optind == argc)
		die_usage("give the trace's name");
	if (argc - optind > 1)
		die_usage("this command takes one name, and '%s' is a second", argv[optind + 1]);
	return argv[optind];
}
