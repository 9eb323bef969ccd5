/* SPDX-License-Identifier: GPL-2.0 */
/* What record and tail share: -d, COMMAND and its libraries, and the advice at the end. */
#ifndef LTT_RECORDING_H
#define LTT_RECORDING_H

#include "commands/trace_options.h"
#include "commands/where_option.h"
#include "control/session.h"
#include "raw/definitions.h"

#define RECORDING_SHORTS "+d:" TRACE_SHORTS
/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define RECORDING_OPTIONS TRACE_OPTIONS, WHERE_OPTION, \
	{ "duration", required_argument, NULL, 'd' }, \
	{ "lttng", no_argument, NULL, OPTION_LTTNG }, \
	{ "with", required_argument, NULL, OPTION_WITH }
/* clang-format on */
#define RECORDING_HELP                                                                       \
	"  -d, --duration TIME  stop after so many seconds, and send COMMAND a SIGTERM\n"    \
	"      --lttng          record a COMMAND that is linked to LTTng-UST, and use the\n" \
	"                       names and the layout that LTTng's tools expect\n"            \
	"      --with LIST      also record these from COMMAND, with no tracepoints:\n"      \
	"                         malloc     allocations\n"                                  \
	"                         mutex      waits for a mutex, as spans\n"                  \
	"                         functions  calls, as spans, if it was built with\n"        \
	"                                    -finstrument-functions\n"

/* Takes @option, with optarg, if it is one of RECORDING_OPTIONS but --where, or of TRACE_MODE_OPTIONS. */
bool recording_option(struct session *session, int option);
/* Takes the operands as COMMAND and starts the trace, or dies. */
void recording_open(struct session *session, int argc, char **argv, struct error *error);

/*
 * Says what to try if patterns matched nothing, or events were lost or missing. With
 * @has_modes, the command has --mode. @definitions are those by which it read the events.
 */
void recording_advise(struct session *session, const struct ltt_status *status,
		      const struct definitions *definitions, bool has_modes);

#endif
