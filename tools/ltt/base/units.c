// SPDX-License-Identifier: GPL-2.0
#include "base/units.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DECIMAL "0123456789."
#define SPELLINGS_MAX 8

struct unit {
	double worth;
	const char *spellings[SPELLINGS_MAX];
};

static const struct unit sizes[] = {
	{ 1, { "", "b", "byte", "bytes" } },	{ 0x1p10, { "k", "kb", "ki", "kib" } },
	{ 0x1p20, { "m", "mb", "mi", "mib" } }, { 0x1p30, { "g", "gb", "gi", "gib" } },
	{ 0x1p40, { "t", "tb", "ti", "tib" } }, {},
};

static const struct unit durations[] = {
	{ 1, { "ns", "nsec", "nanosecond", "nanoseconds" } },
	{ 1e3, { "us", "\u00b5s", "\u03bcs", "usec", "microsecond", "microseconds" } },
	{ 1e6, { "ms", "msec", "millisecond", "milliseconds" } },
	{ 1e9, { "", "s", "sec", "secs", "second", "seconds" } },
	{ 60e9, { "m", "min", "mins", "minute", "minutes" } },
	{ 3600e9, { "h", "hr", "hrs", "hour", "hours" } },
	{ 86400e9, { "d", "day", "days" } },
	{},
};

static const struct unit *find_unit(const struct unit *unit, const char *word, size_t length)
{
	for (; unit->worth; unit++) {
		for (const char *const *name = unit->spellings; *name; name++) {
			if (strlen(*name) == length && !strncasecmp(word, *name, length))
				return unit;
		}
	}
	return NULL;
}

/* Adds a plain decimal and its unit to *@sum. Returns the text after them, or NULL. */
static const char *add_term(const char *text, const struct unit *units, bool may_lack_unit,
			    double *sum)
{
	const struct unit *unit;
	size_t length;
	double number;
	char *end;

	text += strspn(text, " ");
	length = strspn(text, DECIMAL);
	number = strtod(text, &end);
	if (!length || end != text + length)
		return NULL;
	text = end + strspn(end, " ");
	length = strcspn(text, DECIMAL " ");
	unit = find_unit(units, text, length);
	if (!unit || (!length && (*text || !may_lack_unit)))
		return NULL;
	*sum += number * unit->worth;
	text += length;
	return *sum < 0x1p63 ? text + strspn(text, " ") : NULL;
}

bool units_parse_size(const char *text, uint64_t *bytes)
{
	double sum = 0;

	text = add_term(text, sizes, true, &sum);
	if (!text || *text)
		return false;
	*bytes = sum;
	return true;
}

bool units_parse_duration(const char *text, uint64_t *ns)
{
	double sum = 0;

	/* In "1h30", the 30 would not be seconds. */
	for (text = add_term(text, durations, true, &sum); text && *text;)
		text = add_term(text, durations, false, &sum);
	if (text)
		*ns = sum + 0.5;
	return text;
}
