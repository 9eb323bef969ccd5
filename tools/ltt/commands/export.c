// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "commands/command.h"
#include "source/folders.h"
#include "sink/format.h"
#include "source/input.h"
#include "base/message.h"
#include "commands/options.h"
#include "event/pairing.h"
#include "base/text.h"
#include "sink/perfetto.h"

enum {
	OPTION_PERFETTO = OPTION_AFTER_FILTER,
	OPTION_SPAN,
};

struct request {
	struct filter filter;
	struct pairing *pairing;
	const char *path;
	bool perfetto, force;
};

static const char help[] =
	"Usage: ltt export --perfetto [OPTION...] [DIR...] -o FILE\n"
	"\n"
	"Write a timeline of threads, spans, events and losses, as Trace Event JSON.\n"
	"Open it in the Perfetto UI (ui.perfetto.dev), or in speedscope.\n"
	"\n" FILTER_HELP "\n" PAIRING_HELP "\n"
	"Where:\n"
	"  -o, --output FILE   a new file, or - for standard output\n"
	"  -f, --force         replace FILE if it exists\n"
	"\n"
	"Example:\n"
	"  ltt export --perfetto --since 2s --until 3s -o timeline.json\n";

static void parse_options(int argc, char **argv, struct request *request)
{
	static const struct option longs[] = {
		FILTER_LONG_OPTIONS,
		{ "perfetto", no_argument, NULL, OPTION_PERFETTO },
		{ "span", required_argument, NULL, OPTION_SPAN },
		{ "output", required_argument, NULL, 'o' },
		{ "force", no_argument, NULL, 'f' },
		{ 0 },
	};
	int option;

	while ((option = options_next(argc, argv, FILTER_SHORT_OPTIONS "o:f", longs)) != -1) {
		if (option == OPTION_PERFETTO)
			request->perfetto = true;
		else if (option == OPTION_SPAN)
			pairing_add_option(request->pairing, optarg);
		else if (option == 'o')
			request->path = optarg;
		else if (option == 'f')
			request->force = true;
		else
			filter_add_option(&request->filter, option, optarg);
	}
	if (!request->perfetto)
		die_usage("name the format: --perfetto");
	if (!request->path)
		die_usage("name the file to write: -o FILE");
}

static void refuse_to_spoil_trace(const char *path)
{
	char *copy = xstrdup(path);
	const char *folder = dirname(copy);

	if (folder_is_ctf(folder))
		die("%s would be inside a trace, which could then not be read. Choose another folder.",
		    path);
	free(copy);
}

static FILE *open_output(const char *path, bool force)
{
	struct stat status;
	bool is_file = stat(path, &status) || S_ISREG(status.st_mode);
	int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (is_file && !force ? O_EXCL : O_TRUNC),
		      0600);
	FILE *out = fd < 0 ? NULL : fdopen(fd, "w");

	if (!out && errno == EEXIST)
		die("%s exists. Choose another name, or replace it with --force.", path);
	if (!out)
		die_errno("cannot write %s", path);
	/* Some file systems have no modes. */
	if (is_file)
		fchmod(fd, 0600);
	return out;
}

/* Returns the number of events. */
static uint64_t write_entries(struct input *input, struct pairing *pairing,
			      struct timeline *timeline)
{
	const struct entry *entry;
	uint64_t count = 0;

	while ((entry = input_next(input))) {
		timeline->origin = input_origin(input);
		if (entry->is_loss) {
			pairing_take(pairing, entry);
			timeline_add_loss(timeline, &entry->loss);
			continue;
		}
		count++;
		timeline_meet_writer(timeline, entry);
		if (!pairing_take(pairing, entry))
			timeline_add_instant(timeline, entry);
	}
	pairing_finish(pairing);
	return count;
}

static int run(int argc, char **argv)
{
	struct timeline timeline = { 0 };
	struct request request = { .pairing = pairing_new(timeline_add_span, &timeline) };
	struct input *input;
	uint64_t count;
	FILE *out;
	int status;

	parse_options(argc, argv, &request);
	if (strcmp(request.path, "-"))
		refuse_to_spoil_trace(request.path);
	pairing_keep_fields_as(request.pairing, format_values_viewer);
	input = input_open(argv + optind, argc - optind, &request.filter);
	out = strcmp(request.path, "-") ? open_output(request.path, request.force) : stdout;
	input_set_output(input, out, out == stdout ? "standard output" : request.path);

	timeline_begin(&timeline, out);
	count = write_entries(input, request.pairing, &timeline);
	timeline_end(&timeline);
	if (out != stdout) {
		if (ferror(out) || fclose(out))
			die_errno("cannot write to %s", request.path);
		message("wrote %s event%s to %s; open it at ui.perfetto.dev",
			text_count(count).text, text_plural(count), request.path);
	}

	status = input_close(input);
	pairing_free(request.pairing);
	filter_free(&request.filter);
	return status;
}

const struct command command_export = {
	.name = "export",
	.summary = "write a trace as a timeline for Perfetto",
	.help = help,
	.run = run,
};
