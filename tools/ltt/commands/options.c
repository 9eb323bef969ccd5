// SPDX-License-Identifier: GPL-2.0
#include "commands/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "commands/command.h"
#include "base/message.h"

static const char *help_text;

void options_set_help(const char *help)
{
	help_text = help;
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
	if (option == 'h' || !strcmp(word, "--help")) {
		fputs(help_text, stdout);
		exit(EXIT_SUCCESS);
	}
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

/* Reads a plain decimal such as 1.5. Returns the unit after it, or NULL if there is no number. */
static const char *split_quantity(const char *text, double *value)
{
	size_t length = strspn(text, "0123456789.");
	char *end;

	*value = strtod(text, &end);
	return length && end == text + length ? end : NULL;
}

uint64_t options_size(const char *option, const char *text)
{
	static const char *const units[][3] = {
		{ "", "b", "b" },     { "k", "kb", "kib" }, { "m", "mb", "mib" },
		{ "g", "gb", "gib" }, { "t", "tb", "tib" },
	};
	double value;
	const char *unit = split_quantity(text, &value);

	for (size_t i = 0; unit && i < ARRAY_SIZE(units) && value < 0x1p63; i++, value *= 1024) {
		for (size_t j = 0; j < ARRAY_SIZE(units[i]); j++) {
			if (!strcasecmp(unit, units[i][j]))
				return value;
		}
	}
	die_usage("%s takes a size such as 64k, 4M or 1GiB, not '%s'", option, text);
}

uint64_t options_duration(const char *option, const char *text)
{
	static const struct {
		const char *name;
		double ns;
	} units[] = {
		{ "ns", 1 }, { "us", 1e3 }, { "ms", 1e6 },   { "s", 1e9 },
		{ "", 1e9 }, { "m", 60e9 }, { "h", 3600e9 },
	};
	double value;
	const char *unit = split_quantity(text, &value);

	for (size_t i = 0; unit && i < ARRAY_SIZE(units); i++) {
		if (!strcmp(unit, units[i].name) && value * units[i].ns < 0x1p63)
			return value * units[i].ns + 0.5;
	}
	die_usage("%s takes seconds, or a time such as 250ms or 2m, not '%s'", option, text);
}

const char *level_name(enum ltt_level level)
{
	static const char *const names[] = { "emerg",	"alert",  "crit", "err",
					     "warning", "notice", "info" };

	return level < ARRAY_SIZE(names) ? names[level] : "debug";
}

enum ltt_level options_level(const char *option, const char *text)
{
	if (isdigit((unsigned char)*text))
		return options_number(option, text, LTT_LEVEL_EMERG, LTT_LEVEL_DEBUG);
	if (!strcasecmp(text, "error"))
		return LTT_LEVEL_ERR;
	if (!strcasecmp(text, "warn"))
		return LTT_LEVEL_WARNING;
	for (int level = LTT_LEVEL_DEBUG; level >= LTT_LEVEL_EMERG; level--) {
		if (!strcasecmp(text, level_name(level)))
			return level;
	}
	die_usage("%s takes emerg, alert, crit, err, warning, notice, info or debug, not '%s'",
		  option, text);
}
