// SPDX-License-Identifier: GPL-2.0
#include <signal.h>
#include <stdlib.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/output.h"
#include "control/reader.h"
#include "control/trace.h"

static int run(int argc, char **argv)
{
	static const struct option longs[] = { OUTPUT_OPTIONS, {} };
	struct error error = ERROR_INIT;
	struct output output = {};
	struct ltt_status_ext status;
	struct ctf_totals totals;
	struct reader reader;
	int trace, more;
	bool written;

	while (output_option(&output, options_next(argc, argv, OUTPUT_SHORTS, longs)))
		continue;
	trace = trace_open(options_trace_name(argc, argv), &error);
	if (trace < 0 || !trace_status(trace, &status, &error) ||
	    !reader_open(&reader, trace, LTT_READ_SNAPSHOT, &error))
		die_error(&error);

	signal(SIGXFSZ, SIG_IGN);
	output_begin(&output, reader.definitions);
	ctf_pace(output.ctf);
	do {
		more = reader_drain(&reader, output_write, &output, &error);
	} while (more > 0 && !ctf_totals(output.ctf)->error);
	if (more < 0)
		die_error(&error);
	totals = output_finish(&output);
	reader_close(&reader);

	if (!totals.events && !totals.error)
		message("the trace holds no events. 'ltt status' shows what it watches, and 'ltt list' which events there are.");
	written = output_report(&output, &totals, status.base.counts.overwritten,
				trace_lane_percent(&status));
	output_keep(&output, written);
	output_close(&output);
	return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_snapshot = {
	.name = "snapshot",
	.summary = "save what a named trace holds, while it goes on",
	.help = "Usage: ltt snapshot NAME [-o DIR] [--force]\n\n"
		"Save the events that are now in a trace's buffers. They stay there, and the\n"
		"trace goes on. NAME may also be an ID from 'ltt status'.\n\n" OUTPUT_HELP "\n"
		"Example:\n"
		"  ltt snapshot flight -o incident && ltt print incident\n",
	.run = run,
};
