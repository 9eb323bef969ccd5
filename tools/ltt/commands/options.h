/* SPDX-License-Identifier: GPL-2.0 */
/* Command lines. Bad input dies as a usage error that names @option. */
#ifndef LTT_OPTIONS_H
#define LTT_OPTIONS_H

#include <getopt.h>
#include <linux/ltt.h>
#include <stdint.h>

#include "event/filter.h"

/* Where traces are written and read unless the user says otherwise. */
#define DEFAULT_TRACE "ltt-trace"

/* The options that have no letter. One that several commands have is the same in each. */
enum {
	OPTION_AFTER = 0x100,
	OPTION_BUFFER,
	OPTION_BY,
	OPTION_CGROUP,
	OPTION_COLOR,
	OPTION_FAIL_OVER,
	OPTION_JSON,
	OPTION_KEEP,
	OPTION_LTTNG,
	OPTION_MAX,
	OPTION_MODE,
	OPTION_NO_LANES,
	OPTION_ROTATE_SIZE,
	OPTION_ROTATE_TIME,
	OPTION_RUN,
	OPTION_SCHED,
	OPTION_SINCE,
	OPTION_SPAN,
	OPTION_TID,
	OPTION_TIME,
	OPTION_UNIT,
	OPTION_UNTIL,
	OPTION_WAIT,
	OPTION_WHEN,
	OPTION_WHERE,
	OPTION_WITH,
	OPTION_FIRST_FORMAT, /* and on, for each of sink_formats[] */
};

/* These three mean the same to a trace that is being recorded and to one that is being read. */
#define EVENTS_HELP                                                                          \
	"  -e, --event GLOB     those whose FACILITY:EVENT matches, such as 'http:*';\n"     \
	"                       a span's name stands for its two events\n"                   \
	"  -x, --exclude GLOB   none that match\n"                                           \
	"  -l, --level LEVEL    only those at least this severe: emerg, alert, crit, err,\n" \
	"                       warning, notice, info or debug\n"

/* In a command's help, this stands for the text of options_insert_help(). */
#define HELP_INSERT "\f"

void options_set_help(const char *help);
void options_insert_help(const char *text);

/*
 * getopt_long(), which also answers -h and --help and refuses what it does not
 * know, so that neither belongs in @shorts or @longs. A '+' at the start of
 * @shorts stops at the first operand. Returns -1 at the end.
 */
int options_next(int argc, char **argv, const char *shorts, const struct option *longs);

uint64_t options_number(const char *option, const char *text, uint64_t min, uint64_t max);
/* These two take what base/units.h does. The second gives nanoseconds. */
uint64_t options_size(const char *option, const char *text);
uint64_t options_duration(const char *option, const char *text);
/* A name of syslog's, or a number from 0 to 14. */
enum ltt_level options_level(const char *option, const char *text);
/* The index of @text among @choices, which @listed puts in words. */
unsigned int options_choice(const char *option, const char *text, const char *const *choices,
			    size_t count, const char *listed);

/* Adds pids or tids, with commas or white space between them, as pgrep and pidof give them. */
void options_ids(const char *option, const char *text, uint64_t min, struct ids *ids);
/* The one operand, which is a trace's name. */
const char *options_trace_name(int argc, char **argv);

#endif
