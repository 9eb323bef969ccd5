/* SPDX-License-Identifier: GPL-2.0 */
/* A time on the command line. What it means may depend on when the trace was recorded. */
#ifndef LTT_MOMENT_H
#define LTT_MOMENT_H

#include <stdint.h>
#include <time.h>

enum moment_type {
	MOMENT_UNSET,
	MOMENT_ABSOLUTE, /* @ns since 1970 */
	MOMENT_RELATIVE, /* @ns since the first event */
	MOMENT_OF_DAY, /* @ns after the time of day in @clock */
};

struct moment {
	enum moment_type type;
	int64_t ns;
	struct tm clock;
};

/* Dies as a usage error that names @option. */
struct moment moment_parse(const char *option, const char *text);

/* Nanoseconds since 1970, or @unset. @end is the trace's, and matters only for MOMENT_OF_DAY. */
int64_t moment_resolve(const struct moment *moment, int64_t first_event, int64_t end,
		       int64_t unset);

#endif
