// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/options.h"
#include "control/trace.h"

static int run(int argc, char **argv)
{
	struct error error = ERROR_INIT;
	const char *name;
	int trace;

	options_next(argc, argv, "", &(struct option){});
	name = options_trace_name(argc, argv);
	trace = trace_open(name, &error);
	if (trace < 0 || !trace_stop(trace, &error))
		die_error(&error);
	message("stopped '%s'", name);
	return EXIT_SUCCESS;
}

const struct command command_stop = {
	.name = "stop",
	.summary = "end a named trace, and free its buffers",
	.help = "Usage: ltt stop NAME\n\n"
		"End a trace and drop the events in its buffers; take a snapshot first to keep\n"
		"them. NAME may also be an ID from 'ltt status'.\n\n"
		"Example:\n"
		"  ltt snapshot flight && ltt stop flight\n",
	.run = run,
};
