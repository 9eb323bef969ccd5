// SPDX-License-Identifier: GPL-2.0
/* One event from a script, written through the library as a program's would be. */
#include <ctype.h>
#include <errno.h>
#include <ltt/internal/list.h>
#include <ltt/runtime.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/options.h"
#include "control/device.h"
#include "event/event.h"

#define DIGITS "0123456789"

union scalar {
	int64_t s;
	uint64_t u;
	double real;
	bool truth;
	struct ltt_ref text;
};

struct type {
	const char *name;
	struct ltt_field field;
	/* If @guessing, it refuses what is more likely a name than a number, such as 007 or 1e5. */
	bool (*parse)(const char *text, bool guessing, union scalar *value);
};

/* The length of the whole number that starts @text, or 0 if it is missing or zero-padded. */
static size_t plain_length(const char *text)
{
	size_t sign = *text == '-', digits = strspn(text + sign, DIGITS);

	return !digits || (digits > 1 && text[sign] == '0') ? 0 : sign + digits;
}

static bool parse_signed(const char *text, bool guessing, union scalar *value)
{
	char *end;

	errno = 0;
	value->s = strtoll(text, &end, 10);
	return end != text && !*end && !errno && (!guessing || !text[plain_length(text)]);
}

static bool parse_unsigned(const char *text, bool guessing, union scalar *value)
{
	char *end;

	errno = 0;
	value->u = strtoull(text, &end, 10);
	return isdigit((unsigned char)*text) && !*end && !errno &&
	       (!guessing || plain_length(text));
}

static bool parse_hex(const char *text, bool guessing, union scalar *value)
{
	char *end;

	errno = 0;
	value->u = strtoull(text, &end, 16);
	return isxdigit((unsigned char)*text) && !*end && !errno &&
	       (!guessing || !strncmp(text, "0x", 2));
}

static bool parse_double(const char *text, bool guessing, union scalar *value)
{
	const char *point = text + plain_length(text);
	char *end;

	errno = 0;
	value->real = strtod(text, &end);
	if (end == text || *end || (errno && isinf(value->real)))
		return false;
	return !guessing || (point != text && *point == '.' && point[1] &&
			     !point[1 + strspn(point + 1, DIGITS)]);
}

static bool parse_bool(const char *text, bool guessing, union scalar *value)
{
	value->truth = !strcasecmp(text, "true") || !strcmp(text, "1");
	if (guessing)
		return !strcmp(text, "true") || !strcmp(text, "false");
	return value->truth || !strcasecmp(text, "false") || !strcmp(text, "0");
}

static bool parse_string(const char *text, bool guessing, union scalar *value)
{
	(void)guessing;
	value->text = (struct ltt_ref){ .data = text };
	return true;
}

/* A value with no type gets the first that takes it. */
static const struct type types[] = {
	{ "s64", { .type = LTT_FIELD_SIGNED, .width = 8 }, parse_signed },
	{ "u64", { .type = LTT_FIELD_UNSIGNED, .width = 8 }, parse_unsigned },
	{ "hex", { .type = LTT_FIELD_UNSIGNED, .width = 8, .flags = LTT_FIELD_HEX }, parse_hex },
	{ "double", { .type = LTT_FIELD_FLOAT, .width = 8 }, parse_double },
	{ "bool", { .type = LTT_FIELD_BOOL, .width = 1 }, parse_bool },
	{ "string", { .type = LTT_FIELD_TEXT, .width = 1 }, parse_string },
};

static const struct type *parse_value(const char *key, const char *name, const char *text,
				      union scalar *value)
{
	for (const struct type *type = types; type < types + ARRAY_SIZE(types); type++) {
		if (name && strcasecmp(name, type->name))
			continue;
		if (type->parse(text, !name, value))
			return type;
		if (name)
			die_usage("'%s' is not a value of type %s, which %s has", text, name, key);
	}
	die_usage("'%s' is not a type: use s64, u64, hex, double, bool or string", name);
}

static void check_name(const char *what, const char *name, const char *punctuation)
{
	if (!*name || strlen(name) >= LTT_SCHEMA_NAME_MAX)
		die_usage("%s must have from 1 to %d characters", what, LTT_SCHEMA_NAME_MAX - 1);
	for (const char *c = name; *c; c++) {
		if (!isalnum((unsigned char)*c) && !strchr(punctuation, *c))
			die_usage("%s may hold only letters, digits and '%s', unlike '%s'", what,
				  punctuation, name);
	}
}

struct draft {
	struct ltt_event event;
	struct ltt_field fields[LTT__LIST_MAX];
	char values[LTT__LIST_MAX * sizeof(union scalar)];
	size_t size;
};

/* Splits @text at the first @separator. Returns what follows, or NULL if there is none. */
static char *split(char *text, char separator)
{
	char *rest = strchr(text, separator);

	if (rest)
		*rest++ = '\0';
	return rest;
}

static void add_field(struct draft *draft, char *key)
{
	const char *text = split(key, '='), *type;
	struct ltt_field *field;
	union scalar value;
	size_t size;

	if (!text)
		die_usage("a field is KEY=VALUE, and '%s' has no '='", key);
	if (draft->event.num_fields == ARRAY_SIZE(draft->fields))
		die_usage("an event has at most %zu fields", ARRAY_SIZE(draft->fields));
	type = split(key, ':');
	check_name("a key", key, "_");
	for (unsigned int i = 0; i < draft->event.num_fields; i++) {
		if (!strcmp(draft->fields[i].name, key))
			die_usage("the key '%s' comes twice", key);
	}

	field = &draft->fields[draft->event.num_fields++];
	*field = parse_value(key, type, text, &value)->field;
	field->name = key;
	size = field->type == LTT_FIELD_TEXT ? sizeof(value.text) : field->width;
	memcpy(draft->values + draft->size, &value, size);
	draft->size += size;
}

static void write_event(struct draft *draft)
{
	struct ltt_site site = LTT_SITE_INIT(&draft->event), *table[] = { &site };
	struct error error = ERROR_INIT;

	/* The library is silent about a missing module, and this is not. */
	if (device_fd(&error) < 0)
		die_error(&error);
	errno = -ltt_register_sites(LTT_RUNTIME_ABI, table, table + 1);
	if (errno == ENOSPC)
		die("your quota of facilities is used up. Stop a trace or a traced program, or raise the module's user_facilities.");
	if (errno)
		die_errno("cannot register %s", draft->event.facility);

	errno = -ltt_emit_values(&site, draft->values);
	if (errno == ENOBUFS)
		die("a trace had no room, and counted the event as lost. Give it a larger --buffer.");
	if (errno)
		die_errno("cannot write the event");
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = { { "level", required_argument, NULL, 'l' }, {} };
	struct draft draft = { .event = { .level = LTT_LEVEL_DEBUG, .fields = draft.fields } };
	struct name_parts parts;

	while (options_next(argc, argv, "l:", longs) == 'l')
		draft.event.level = options_level("-l", optarg);
	if (optind == argc)
		die_usage("name the event, as FACILITY:EVENT");

	parts = event_split_name(argv[optind]);
	if (parts.event == argv[optind])
		die_usage("an event is FACILITY:EVENT, and '%s' has no ':'", argv[optind]);
	argv[optind][parts.facility_length] = '\0';
	draft.event.facility = argv[optind];
	draft.event.name = parts.event;
	check_name("a facility's name", draft.event.facility, "_-.:");
	check_name("an event's name", draft.event.name, "_-.");
	while (++optind < argc)
		add_field(&draft, argv[optind]);
	write_event(&draft);
	return EXIT_SUCCESS;
}

const struct command command_emit = {
	.name = "emit",
	.summary = "write an event from a script",
	.help = "Usage: ltt emit [-l LEVEL] FACILITY:EVENT [KEY[:TYPE]=VALUE...]\n\n"
		"Write one event, with up to 32 fields, to every trace that wants it. With no\n"
		"such trace it does nothing, and succeeds.\n\n"
		"  -l, --level LEVEL   emerg, alert, crit, err, warning, notice, info or debug\n"
		"                      (the default)\n\n"
		"TYPE is s64, u64, hex, double, bool or string. Without it, 42, 0x2a, 0.5 and\n"
		"true are what they look like, and anything else, even 007, is a string.\n\n"
		"Example:\n"
		"  ltt emit deploy:done host=web1 seconds=12.5 version:string=1.10\n",
	.run = run,
};
