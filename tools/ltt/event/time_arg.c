// SPDX-License-Identifier: GPL-2.0
#include "event/time_arg.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/units.h"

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

static bool parse_since_1970(const char *text, struct time_arg *arg)
{
	char *rest;
	int64_t number = strtoll(text, &rest, 10);

	arg->type = TIME_ARG_ABSOLUTE;
	arg->ns = number;
	if (!isdigit((unsigned char)*text))
		return false;
	if (!strcasecmp(rest, "ns"))
		return true;
	if (!parse_fraction(rest, &arg->ns))
		return false;
	arg->ns = add_seconds(arg->ns, number);
	return true;
}

/* strptime() takes February 31, and mktime() makes it a day in March. */
static bool is_real_date(struct tm date)
{
	int day = date.tm_mday;

	timegm(&date);
	return date.tm_mday == day;
}

static bool parse_clock(const char *text, struct time_arg *arg)
{
	const char *after_date = strptime(text, "%Y-%m-%d", &arg->clock);
	const char *rest;

	arg->type = after_date ? TIME_ARG_ABSOLUTE : TIME_ARG_OF_DAY;
	if (after_date && !is_real_date(arg->clock))
		return false;
	if (after_date)
		text = after_date + (toupper((unsigned char)*after_date) == 'T');
	rest = strptime(text, " %H:%M", &arg->clock);
	if (rest && *rest)
		rest = strptime(rest, ":%S", &arg->clock);
	if (!parse_fraction(rest ?: text, &arg->ns))
		return false;

	arg->clock.tm_isdst = -1;
	if (after_date)
		arg->ns = add_seconds(arg->ns, mktime(&arg->clock));
	return true;
}

bool time_arg_parse(const char *text, struct time_arg *arg)
{
	uint64_t ns;

	*arg = (struct time_arg){ .type = TIME_ARG_RELATIVE };
	if (strpbrk(text, "@:-"))
		return *text == '@' ? parse_since_1970(text + 1, arg) : parse_clock(text, arg);
	if (!units_parse_duration(text, &ns))
		return false;
	arg->ns = ns;
	return true;
}

static int64_t on_day_of(const struct time_arg *arg, int64_t time, int days_later)
{
	time_t seconds = time / SECOND;
	struct tm day = { 0 };

	localtime_r(&seconds, &day);
	day.tm_mday += days_later;
	day.tm_hour = arg->clock.tm_hour;
	day.tm_min = arg->clock.tm_min;
	day.tm_sec = arg->clock.tm_sec;
	day.tm_isdst = -1;
	return add_seconds(arg->ns, mktime(&day));
}

/* The first day on which the time is within the trace, or else the one on which it is nearest. */
static int64_t on_nearest_day(const struct time_arg *arg, int64_t first_event, int64_t end)
{
	int64_t before = on_day_of(arg, first_event, 0), after = before;

	if (before < first_event)
		after = on_day_of(arg, first_event, 1);
	else
		before = on_day_of(arg, first_event, -1);
	return (double)after - MAX(end, first_event) <= (double)first_event - before ? after :
										       before;
}

int64_t time_arg_resolve(const struct time_arg *arg, int64_t first_event, int64_t end,
			 int64_t unset)
{
	int64_t time;

	switch (arg->type) {
	case TIME_ARG_ABSOLUTE:
		return arg->ns;
	case TIME_ARG_RELATIVE:
		return __builtin_add_overflow(first_event, arg->ns, &time) ? INT64_MAX : time;
	case TIME_ARG_OF_DAY:
		return on_nearest_day(arg, first_event, end);
	default:
		return unset;
	}
}
