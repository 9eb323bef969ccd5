/* SPDX-License-Identifier: GPL-2.0 */
/* The options that say what a new trace records, and how. */
#ifndef LTT_TRACE_OPTIONS_H
#define LTT_TRACE_OPTIONS_H

#include "commands/options.h"
#include "control/trace.h"

#define RULES_SHORTS "e:x:l:"
#define TRACE_SHORTS RULES_SHORTS "p:au:"
/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define RULES_OPTIONS                                \
	{ "event", required_argument, NULL, 'e' },   \
	{ "exclude", required_argument, NULL, 'x' }, \
	{ "level", required_argument, NULL, 'l' }
#define TRACE_OPTIONS                                         \
	RULES_OPTIONS,                                        \
	{ "sched", no_argument, NULL, OPTION_SCHED },         \
	{ "pid", required_argument, NULL, 'p' },              \
	{ "all", no_argument, NULL, 'a' },                    \
	{ "user", required_argument, NULL, 'u' },             \
	{ "cgroup", required_argument, NULL, OPTION_CGROUP }, \
	{ "unit", required_argument, NULL, OPTION_UNIT },     \
	{ "buffer", required_argument, NULL, OPTION_BUFFER }, \
	{ "no-lanes", no_argument, NULL, OPTION_NO_LANES }
#define TRACE_MODE_OPTIONS                                \
	{ "mode", required_argument, NULL, OPTION_MODE }, \
	{ "wait", required_argument, NULL, OPTION_WAIT }

#define TRACE_WAIT_HELP \
	"      --wait TIME      how long block waits for a stalled reader, up to 10s (2s)\n"
#define TRACE_BUFFER_HELP                                                   \
	"      --buffer SIZE    each CPU's buffer, from 16k to 1G (2M)\n"   \
	"      --no-lanes       make every event a system call, which is slower\n"
#define TRACE_HELP                                                                      \
	"Which events (all by default; -e and -x may be repeated, or take lists):\n"    \
	EVENTS_HELP                                                                     \
	"      --sched          add when each thread ran, waited or was blocked, and\n" \
	"                       why: the events linux:*, which only -x leaves out\n\n"  \
	"Whose:\n"                                                                      \
	"  -p, --pid PID        a running process's, and its descendants'\n"            \
	"  -a, --all            every process's; needs root or CAP_PERFMON\n"           \
	"      --cgroup PATH    those of the processes in a cgroup (v2), or below it\n" \
	"      --unit NAME      a systemd unit's, through all its restarts\n"           \
	"  -u, --user USER      those of a user's processes\n"
/* clang-format on */

void trace_options_init(struct trace_request *request, enum ltt_mode mode);
/* Takes @option, with optarg, if it is one of those above. */
bool trace_options_take(struct trace_request *request, int option);
/* Comes after the last option, and makes @request ready for trace_start(). */
void trace_options_finish(struct trace_request *request);

const char *mode_name(enum ltt_mode mode);

#endif
