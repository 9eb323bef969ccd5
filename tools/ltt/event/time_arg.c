// SPDX-License-Identifier: GPL-2.0
#include "event/time_arg.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/message.h"
#include "commands/options.h"

#define SECOND ((int64_t)NS_PER_SECOND)

/* Stops at the ends of the range, where no event is. */
static int64_t add_seconds(int64_t ns, int64_t seconds)
{
	int64_t sum;

	if (__builtin_mul_overflow(seconds, SECOND, &sum) || __builtin_add_overflow(sum, ns, &sum))
		return seconds < 0 ? INT64_MIN : INT64_MAX;
	return sum;
}

/* All of @text is ".123", or nothing. A double would lose the nanoseconds. */
static bool parse_fraction(const char *text, int64_t *ns)
{
	*ns = 0;
	if (*text == '.') {
		for (int64_t unit = SECOND / 10; isdigit((unsigned char)*++text); unit /= 10)
			*ns += (*text - '0') * unit;
	}
	return !*text;
}

static bool parse_since_1970(const char *text, struct moment *moment)
{
	char *rest;
	int64_t number = strtoll(text, &rest, 10);

	moment->type = MOMENT_ABSOLUTE;
	moment->ns = number;
	if (!isdigit((unsigned char)*text))
		return false;
	if (!strcmp(rest, "ns"))
		return true;
	if (!parse_fraction(rest, &moment->ns))
		return false;
	moment->ns = add_seconds(moment->ns, number);
	return true;
}

/* strptime() takes February 31, and mktime() makes it a day in March. */
static bool is_real_date(struct tm date)
{
	int day = date.tm_mday;

	timegm(&date);
	return date.tm_mday == day;
}

static bool parse_clock(const char *text, struct moment *moment)
{
	const char *after_date = strptime(text, "%Y-%m-%d", &moment->clock);
	const char *rest;

	moment->type = after_date ? MOMENT_ABSOLUTE : MOMENT_OF_DAY;
	if (after_date && !is_real_date(moment->clock))
		return false;
	if (after_date)
		text = after_date + (*after_date == 'T');
	rest = strptime(text, " %H:%M", &moment->clock);
	if (rest && *rest)
		rest = strptime(rest, ":%S", &moment->clock);
	if (!parse_fraction(rest ?: text, &moment->ns))
		return false;

	moment->clock.tm_isdst = -1;
	if (after_date)
		moment->ns = add_seconds(moment->ns, mktime(&moment->clock));
	return true;
}

struct moment moment_parse(const char *option, const char *text)
{
	struct moment moment = { .type = MOMENT_RELATIVE };

	if (!strpbrk(text, "@:-"))
		moment.ns = options_duration(option, text);
	else if (*text == '@' ? !parse_since_1970(text + 1, &moment) : !parse_clock(text, &moment))
		die_usage(
			"%s takes a time such as 1.5s, 14:03:07.25, '2025-06-30 14:03' or @1751292187.25, not '%s'",
			option, text);
	return moment;
}

static int64_t on_day_of(const struct moment *moment, int64_t time, int days_later)
{
	time_t seconds = time / SECOND;
	struct tm day = { 0 };

	localtime_r(&seconds, &day);
	day.tm_mday += days_later;
	day.tm_hour = moment->clock.tm_hour;
	day.tm_min = moment->clock.tm_min;
	day.tm_sec = moment->clock.tm_sec;
	day.tm_isdst = -1;
	return add_seconds(moment->ns, mktime(&day));
}

/* The first day on which the time is within the trace, or else the one on which it is nearest. */
static int64_t on_nearest_day(const struct moment *moment, int64_t first_event, int64_t end)
{
	int64_t before = on_day_of(moment, first_event, 0), after = before;

	if (before < first_event)
		after = on_day_of(moment, first_event, 1);
	else
		before = on_day_of(moment, first_event, -1);
	return (double)after - MAX(end, first_event) <= (double)first_event - before ? after :
										       before;
}

int64_t moment_resolve(const struct moment *moment, int64_t first_event, int64_t end, int64_t unset)
{
	int64_t time;

	switch (moment->type) {
	case MOMENT_ABSOLUTE:
		return moment->ns;
	case MOMENT_RELATIVE:
		return __builtin_add_overflow(first_event, moment->ns, &time) ? INT64_MAX : time;
	case MOMENT_OF_DAY:
		return on_nearest_day(moment, first_event, end);
	default:
		return unset;
	}
}
