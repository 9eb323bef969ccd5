/* SPDX-License-Identifier: GPL-2.0 */
/* A time on the command line. What it means may depend on when the trace was recorded. */
#ifndef LTT_TIME_ARG_H
#define LTT_TIME_ARG_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum time_arg_type {
	TIME_ARG_UNSET,
	TIME_ARG_ABSOLUTE, /* @ns since 1970 */
	TIME_ARG_RELATIVE, /* @ns since the first event */
	TIME_ARG_OF_DAY, /* @ns after the time of day in @clock */
};

struct time_arg {
	enum time_arg_type type;
	int64_t ns;
	struct tm clock;
};

/* Takes 1.5s, 14:03:07.25, "2025-06-30 14:03", @1751292187.25 or @1751292187250000000ns. */
bool time_arg_parse(const char *text, struct time_arg *arg);

/* Nanoseconds since 1970, or @unset. @end is the trace's, and matters only for TIME_ARG_OF_DAY. */
int64_t time_arg_resolve(const struct time_arg *arg, int64_t first_event, int64_t end,
			 int64_t unset);

#endif
