// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/trace_options.h"

static void check_name(const char *name)
{
	static const char letters[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";

	if (!*name || strchr(".-", *name) || name[strspn(name, letters)] ||
	    strlen(name) >= LTT_TRACE_NAME_MAX)
		die_usage(
			"'%s' cannot name a trace. Use up to %d letters, digits, '_', '-' and '.', with neither of the last two first.",
			name, LTT_TRACE_NAME_MAX - 1);
	if (!name[strspn(name, "0123456789")])
		die_usage("'%s' cannot name a trace, as it would be taken for an ID. Add a letter.",
			  name);
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = { TRACE_OPTIONS, TRACE_MODE_OPTIONS, {} };
	struct error error = ERROR_INIT;
	struct trace_request request;
	struct ltt_status_ext status;
	const char *name;
	int trace;

	trace_options_init(&request, LTT_MODE_OVERWRITE);
	while (trace_options_take(&request, options_next(argc, argv, TRACE_SHORTS, longs)))
		continue;
	name = options_trace_name(argc, argv);
	check_name(name);
	memcpy(request.args.name, name, strlen(name));
	trace_options_finish(&request);

	trace = trace_start(&request, &error);
	if (trace < 0 || !trace_status(trace, &status, &error))
		die_error(&error);
	message("'%s' is tracing %s in %s mode, with %s on each CPU. Save it with 'ltt snapshot %s'.",
		name, request.whose, mode_name(status.base.mode),
		text_size(status.base.buffer_size).text, name);
	return EXIT_SUCCESS;
}

const struct command command_start = {
	.name = "start",
	.summary = "start a named trace: a flight recorder in the kernel",
	.help = "Usage: ltt start NAME [OPTION...]\n\n"
		"Start a trace that stays in the kernel, with no process, until 'ltt stop'. It\n"
		"traces all that you may see, unless you choose whose events.\n\n"
		"      --mode MODE      what a full buffer does to a new event:\n"
		"                         overwrite  drops the oldest (the default)\n"
		"                         discard    drops and counts it\n"
		"                         block      makes the program wait for debugfs's reader\n" TRACE_WAIT_HELP
			TRACE_BUFFER_HELP "\n" TRACE_HELP "\n"
		"Example:\n"
		"  ltt start flight --buffer 8M -l info\n"
		"  ltt snapshot flight -o incident\n",
	.run = run,
};
