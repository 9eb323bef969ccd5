// SPDX-License-Identifier: GPL-2.0
/* Named traces, which live in the kernel with no process: start, snapshot, stop and status. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "base/message.h"
#include "commands/options.h"
#include "sink/ctf/trace_dir.h"
#include "control/reader.h"
#include "base/text.h"
#include "control/trace.h"

static const struct option no_options[] = { {} };

static const char *the_name(int argc, char **argv)
{
	if (optind == argc)
		die_usage("give the trace's name");
	if (argc - optind > 1)
		die_usage("this command takes one name, and '%s' is a second", argv[optind + 1]);
	return argv[optind];
}

static int run_start(int argc, char **argv)
{
	static const char letters[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
	static const struct option options[] = { SELECTION_OPTIONS, SELECTION_MODE_OPTIONS, {} };
	static struct selection selection;
	struct ltt_status status;
	const char *name;

	selection_init(&selection, LTT_MODE_OVERWRITE);
	while (selection_option(&selection, options_next(argc, argv, SELECTION_SHORTS, options)))
		continue;
	name = the_name(argc, argv);
	if (!*name || strchr(".-", *name) || name[strspn(name, letters)] ||
	    strlen(name) >= LTT_TRACE_NAME_MAX)
		die_usage(
			"'%s' cannot name a trace. Use up to %d letters, digits, '_', '-' and '.', with neither of the last two first.",
			name, LTT_TRACE_NAME_MAX - 1);
	if (!name[strspn(name, "0123456789")])
		die_usage("'%s' cannot name a trace, as it would be taken for an ID. Add a letter.",
			  name);
	memcpy(selection.args.name, name, strlen(name));

	status = trace_status(trace_start(&selection));
	message("'%s' is tracing %s in %s mode, with %s on each CPU. Save it with 'ltt snapshot %s'.",
		name, selection.whose, mode_name(status.mode), text_size(status.buffer_size).text,
		name);
	return EXIT_SUCCESS;
}

static int run_snapshot(int argc, char **argv)
{
	static const struct option options[] = { OUTPUT_OPTIONS, {} };
	struct output output = { .folder = OUTPUT_DEFAULT };
	struct ltt_status status;
	struct ctf_totals totals;
	struct reader reader;
	struct ctf *ctf;
	bool written;
	int trace;

	while (output_option(&output, options_next(argc, argv, OUTPUT_SHORTS, options)))
		continue;
	trace = trace_open(the_name(argc, argv));
	status = trace_status(trace);

	signal(SIGXFSZ, SIG_IGN);
	reader_open(&reader, trace, LTT_READ_SNAPSHOT);
	ctf = output_begin(&output, reader.facilities);
	while (reader_copy(&reader, ctf))
		continue;
	totals = ctf_close(ctf);
	reader_close(&reader);
	if (!totals.events && !totals.error)
		message("the trace holds no events. 'ltt status' shows what it watches, and 'ltt list' which events there are.");
	written = output_report(output.folder, &totals, status.counts.overwritten);
	output_keep(written);
	return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_stop(int argc, char **argv)
{
	const char *name;
	int trace;

	options_next(argc, argv, "", no_options);
	name = the_name(argc, argv);
	trace = trace_open(name);
	trace_stop(trace);
	message("stopped '%s'", name);
	return EXIT_SUCCESS;
}

static struct short_text scope_text(const struct ltt_status *status)
{
	static const char *const kinds[] = {
		[LTT_SCOPE_PROCESS] = "pid",
		[LTT_SCOPE_CGROUP] = "cgroup",
		[LTT_SCOPE_USER] = "uid",
	};
	struct short_text result = { "all" };

	if (status->scope != LTT_SCOPE_ALL)
		snprintf(result.text, sizeof(result.text), "%s:%" PRIu64,
			 status->scope < ARRAY_SIZE(kinds) ? kinds[status->scope] : "other",
			 (uint64_t)status->target);
	return result;
}

static int run_status(int argc, char **argv)
{
	struct ltt_status status = {};
	int trace;

	options_next(argc, argv, "", no_options);
	if (optind < argc)
		die_usage("this command takes no argument, and '%s' is one", argv[optind]);
	while ((trace = trace_open_next(status.id)) >= 0) {
		const struct ltt_counts *counts = &status.counts;

		if (!status.id)
			printf("%4s  %-12s %5s  %-12s %-9s %-7s %9s %9s %9s %11s %7s\n", "ID",
			       "NAME", "UID", "SCOPE", "MODE", "LEVEL", "BUFFER_KB", "BUFFERED",
			       "READ", "OVERWRITTEN", "LOST");
		status = trace_status(trace);
		close(trace);
		printf("%4" PRIu64 "  %-12s %5u  %-12s %-9s %-7s %9u %9" PRIu64 " %9" PRIu64
		       " %11" PRIu64 " %7" PRIu64 "\n",
		       (uint64_t)status.id, *status.name ? status.name : "-", status.owner,
		       scope_text(&status).text, mode_name(status.mode), level_name(status.level),
		       status.buffer_size >> 10, (uint64_t)counts->buffered, (uint64_t)counts->read,
		       (uint64_t)counts->overwritten, (uint64_t)counts->discarded);
	}
	if (!status.id)
		message("no trace is running. 'ltt start NAME' begins one.");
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
		"                         block      makes the program wait for debugfs's reader\n" SELECTION_WAIT_HELP
			SELECTION_BUFFER_HELP "\n" SELECTION_HELP "\n"
		"Example:\n"
		"  ltt start flight --buffer 8M -l info\n"
		"  ltt snapshot flight -o incident\n",
	.run = run_start,
};

const struct command command_snapshot = {
	.name = "snapshot",
	.summary = "save what a named trace holds, while it goes on",
	.help = "Usage: ltt snapshot NAME [-o DIR] [--force]\n\n"
		"Save the events that are now in a trace's buffers. They stay there, and the\n"
		"trace goes on. NAME may also be an ID from 'ltt status'.\n\n" OUTPUT_HELP "\n"
		"Example:\n"
		"  ltt snapshot flight -o incident && ltt print incident\n",
	.run = run_snapshot,
};

const struct command command_stop = {
	.name = "stop",
	.summary = "end a named trace, and free its buffers",
	.help = "Usage: ltt stop NAME\n\n"
		"End a trace and drop the events in its buffers; take a snapshot first to keep\n"
		"them. NAME may also be an ID from 'ltt status'.\n\n"
		"Example:\n"
		"  ltt snapshot flight && ltt stop flight\n",
	.run = run_stop,
};

const struct command command_status = {
	.name = "status",
	.summary = "list the running traces",
	.help = "Usage: ltt status\n\n"
		"List your traces, or everyone's if you are root. One with no name belongs to a\n"
		"running 'ltt record' or 'ltt tail'. BUFFER_KB is for each CPU. Every event that\n"
		"a trace wanted is counted in one of the last four columns.\n\n"
		"Example:\n"
		"  ltt start flight && ltt status\n",
	.run = run_status,
};
