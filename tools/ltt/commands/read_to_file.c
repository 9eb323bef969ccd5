// SPDX-License-Identifier: GPL-2.0
#include "commands/read_to_file.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "sink/export_file.h"

static struct export_file file = { .fd = -1 };

static void discard_file(void)
{
	export_file_discard(&file);
}

static int run_into(struct reading *reading, const char *path, bool force)
{
	struct pipeline *pipeline = &reading->pipeline;
	const char *afterwards = pipeline->format->afterwards;
	uint64_t count;
	int status;

	signal(SIGXFSZ, SIG_IGN);
	if (!export_file_open(&file, path, force, &pipeline->error))
		die_error(&pipeline->error);
	atexit(discard_file);
	pipeline->out.fd = file.fd;
	status = reading_run(reading, path);
	if (status && file.replaces)
		die("%s has been left as it was, since part of the trace could not be read. Choose a new name for the rest.",
		    path);
	if (!export_file_commit(&file, &pipeline->error))
		die_error(&pipeline->error);
	count = pipeline->input.num_taken - pipeline->sink.num_left_out;
	message("wrote %s event%s to %s%s%s", text_count(count).text, text_plural(count), path,
		afterwards ? "; " : "", afterwards ?: "");
	return status;
}

int read_to_file(enum sink_user user, int argc, char **argv)
{
	static const struct option longs[] = {
		FILTER_OPTIONS,
		SPAN_OPTION,
		{ "output", required_argument, NULL, 'o' },
		{ "force", no_argument, NULL, 'f' },
		{},
	};
	struct reading reading = {};
	struct pipeline *pipeline = &reading.pipeline;
	const char *path = NULL;
	bool force = false;
	int option;

	pipeline_init(pipeline, user);
	while ((option = read_options_next(pipeline, argc, argv, FILTER_SHORTS "o:f", longs)) !=
	       -1) {
		if (option == 'o')
			path = optarg;
		else if (option == 'f')
			force = true;
		else
			read_options_take(pipeline, option);
	}
	read_options_need_format(pipeline);
	if (!path)
		die_usage("name the file to write: -o FILE");
	reading_open(&reading, argc, argv);
	if (!strcmp(path, "-"))
		return reading_run(&reading, NULL);
	return run_into(&reading, path, force);
}
