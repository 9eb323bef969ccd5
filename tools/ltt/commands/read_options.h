/* SPDX-License-Identifier: GPL-2.0 */
/* The options that set a pipeline up: which events, which spans, and which format. */
#ifndef LTT_READ_OPTIONS_H
#define LTT_READ_OPTIONS_H

#include "commands/pipeline.h"
#include "commands/where_option.h"

#define FILTER_SHORTS "e:x:l:p:"

/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define FILTER_OPTIONS                                      \
	{ "event", required_argument, NULL, 'e' },          \
	{ "exclude", required_argument, NULL, 'x' },        \
	{ "level", required_argument, NULL, 'l' },          \
	{ "pid", required_argument, NULL, 'p' },            \
	{ "tid", required_argument, NULL, OPTION_TID },     \
	{ "since", required_argument, NULL, OPTION_SINCE }, \
	{ "until", required_argument, NULL, OPTION_UNTIL }, \
	WHERE_OPTION
#define SPAN_OPTION { "span", required_argument, NULL, OPTION_SPAN }
#define TIME_OPTION { "time", required_argument, NULL, OPTION_TIME }
#define COLOR_OPTION { "color", required_argument, NULL, OPTION_COLOR }

#define FILTER_HELP                                                                         \
	"DIR is a trace of ltt's or LTTng's, a raw trace, or a folder above some. It is\n"  \
	DEFAULT_TRACE " by default. Several are merged by time.\n"                          \
	"\n" CHOICE_HELP
#define CHOICE_HELP \
	"Which events (all by default; -e, -x, -p and --tid may be repeated, or take\n"     \
	"lists):\n"                                                                         \
	EVENTS_HELP                                                                         \
	"  -p, --pid PID        those of this process\n"                                    \
	"      --tid TID        those of this thread\n"                                     \
	"      --since TIME     from this time on: 1.5s or 20ms after the first event,\n"   \
	"                       14:03:07.25, '2025-06-30 14:03' or @1751292187.25\n"        \
	"      --until TIME     up to and including this time\n"                            \
	WHERE_HELP \
	"                       A span that matches is kept with all that is inside it.\n"
#define SPAN_HELP                                                                   \
	"Spans (NAME_begin and NAME_end in one thread need no option):\n"           \
	"      --span BEGIN,END        pair these two events, in one thread\n"      \
	"      --span BEGIN,END,FIELD  or wherever FIELD has the same value in both\n"
#define TIME_HELP                                                                           \
	"      --time STYLE     wall (the time of day; the default), date, relative (to\n"  \
	"                       the first event) or delta (since the line before)\n"
#define COLOR_HELP \
	"      --color WHEN     always, never, or auto: on a terminal, without NO_COLOR\n"
/* The options of the command's formats, from sink/formats.c */
#define FORMATS_HELP HELP_INSERT
/* clang-format on */

/* options_next(), which also takes the options of the pipeline's formats itself. */
int read_options_next(struct pipeline *pipeline, int argc, char **argv, const char *shorts,
		      const struct option *longs);
/* Takes @option, with optarg, if it is one of those above. */
bool read_options_take(struct pipeline *pipeline, int option);
/* Dies unless a format has been chosen, or the command has a default. */
void read_options_need_format(const struct pipeline *pipeline);

#endif
