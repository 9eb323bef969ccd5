/* SPDX-License-Identifier: GPL-2.0 */
/* The options by which print, stats and export choose events. */
#ifndef LTT_FILTER_H
#define LTT_FILTER_H

#include <getopt.h>

#include "event/event.h"
#include "base/map.h"
#include "event/time_arg.h"

enum {
	OPTION_TID = 256,
	OPTION_SINCE,
	OPTION_UNTIL,
	OPTION_AFTER_FILTER, /* where a command's own begin */
};

#define FILTER_SHORT_OPTIONS "e:x:p:"

/* checkpatch-ignore: COMPLEX_MACRO (a part of an initializer) */
/* clang-format off */
#define FILTER_LONG_OPTIONS					\
	{ "event", required_argument, NULL, 'e' },		\
	{ "exclude", required_argument, NULL, 'x' },		\
	{ "pid", required_argument, NULL, 'p' },		\
	{ "tid", required_argument, NULL, OPTION_TID },		\
	{ "since", required_argument, NULL, OPTION_SINCE },	\
	{ "until", required_argument, NULL, OPTION_UNTIL }

#define FILTER_HELP									\
	"DIR is a trace of ltt's or LTTng's, a raw trace, or a folder above some. It is\n"	\
	"ltt-trace by default. Several are merged by time.\n"				\
	"\n"										\
	"Which events (all by default; the first four may be repeated):\n"		\
	"  -e, --event GLOB    those whose FACILITY:EVENT matches\n"			\
	"  -x, --exclude GLOB  but not these\n"						\
	"  -p, --pid PID       those of this process\n"					\
	"      --tid TID       those of this thread\n"					\
	"      --since TIME    from this time on: 1.5s or 20ms after the first event,\n"	\
	"                      14:03:07.25, '2025-06-30 14:03' or @1751292187.25\n"	\
	"      --until TIME    up to and including this time\n"
/* clang-format on */

struct pattern {
	const char *glob;
	bool excludes;
	bool matched;
};

struct ids {
	int64_t *items;
	size_t count;
};

/* Zeroed, it takes everything. */
struct filter {
	struct pattern *patterns;
	size_t num_patterns;
	struct ids pids, tids;
	struct moment since, until;
	struct map verdicts;
};

/* @option is one of the above. */
void filter_add_option(struct filter *filter, int option, const char *argument);
void filter_free(struct filter *filter);

bool filter_takes_name(const struct filter *filter, const char *name);
/* The same, but quick, and it notes which patterns match. Equal names must be one pointer. */
bool filter_meet_name(struct filter *filter, const char *name);
bool filter_takes_writer(const struct filter *filter, const struct event *event);

/* Names, on stderr, each -e that matched no name that was met. Returns whether there was one. */
bool filter_report_unmatched(const struct filter *filter);

#endif
