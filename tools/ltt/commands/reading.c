// SPDX-License-Identifier: GPL-2.0
#include "commands/reading.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/descriptor.h"
#include "base/limits.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/clock_notes.h"
#include "raw/trigger_file.h"

#define OUTPUT_EVERY (10 * NS_PER_MS)
#define PROGRESS_AFTER (500 * NS_PER_MS)
#define PROGRESS_EVERY (200 * NS_PER_MS)

static void blame_memory(int number)
{
	if (errno == ENOMEM || limits_memory_is_short())
		die_out_of_memory_now();
	raise(number);
}

/* libbabeltrace2 and GLib crash when an allocation fails, and so does a stack that cannot grow. */
static void catch_lack_of_memory(void)
{
	const struct sigaction action = { .sa_handler = blame_memory,
					  .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER };
	static char stack[64 << 10];

	if (!limits_memory_is_limited())
		return;
	sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) }, NULL);
	sigaction(SIGABRT, &action, NULL);
	sigaction(SIGSEGV, &action, NULL);
	sigaction(SIGTRAP, &action, NULL);
}

static void show_trigger(const char *folder)
{
	char *text = trigger_file_read(folder);

	if (text)
		message("%s was set off at %s", folder, text);
	free(text);
}

void reading_open(struct reading *reading, int argc, char **argv)
{
	struct error *error = &reading->pipeline.error;
	struct folders *folders = &reading->folders;
	bool found = optind < argc || folders_search(folders, DEFAULT_TRACE, error);

	reading->pipeline.folders = folders;
	reading->progress_due = clock_now() + PROGRESS_AFTER;
	/* Whoever started us may have left it ignored. */
	signal(SIGPIPE, SIG_DFL);
	catch_lack_of_memory();
	for (int i = optind; found && i < argc; i++)
		found = folders_search(folders, argv[i], error);
	if (!found || !folders_open(folders, &reading->pipeline.input, error))
		die_error(error);
	for (size_t i = 0; i < folders->count; i++)
		show_trigger(folders->items[i].path);
}

/* Progress would garble the lines on a terminal, also when they get there through a pager. */
static bool may_show_progress(const struct pipeline *pipeline)
{
	const int fd = pipeline->out.fd;
	struct stat status;

	if (!isatty(STDERR_FILENO))
		return false;
	if (!pipeline->format->event && !pipeline->format->span)
		return true;
	return !isatty(fd) && !fstat(fd, &status) && !S_ISFIFO(status.st_mode) &&
	       !S_ISSOCK(status.st_mode);
}

static void show_progress(struct reading *reading)
{
	struct input *input = &reading->pipeline.input;

	if (clock_now() < reading->progress_due)
		return;
	progress("read %s events, %.0f%% of the trace's time", text_count(input->num_met).text,
		 100 * input_progress(input));
	reading->progress_due = clock_now() + PROGRESS_EVERY;
}

static void flush_output(struct outbuf *out, const char *name)
{
	if (!outbuf_flush(out))
		die_unwritten(name, out->error);
}

/* With few events chosen, "| head" would wait long for a full buffer, and then for a SIGPIPE. */
static void check_output(struct outbuf *out, const char *name)
{
	flush_output(out, name);
	if (descriptor_has_lost_reader(out->fd)) {
		progress_clear();
		raise(SIGPIPE);
	}
}

static bool report_unmatched(const struct filter *filter)
{
	const bool has_range = filter->since.type || filter->until.type;
	bool any = false;

	for (size_t i = 0; i < filter->patterns.count; i++) {
		const struct pattern *pattern = &filter->patterns.items[i];

		if (pattern->excludes || pattern->matched)
			continue;
		message("'%s' matched no event%s. A pattern covers all of FACILITY:EVENT, as 'http:*' does; 'ltt stats' lists the names.",
			*pattern->globs, has_range ? " in that time" : "");
		any = true;
	}
	return any;
}

static void explain_absence(const struct reading *reading)
{
	const struct pipeline *pipeline = &reading->pipeline;
	const struct input *input = &pipeline->input;
	const bool is_empty = !input->num_met && !pipeline->error.incomplete;

	if (is_empty && reading->folders.count == 1)
		message("%s holds no events", reading->folders.items->path);
	else if (is_empty)
		message("these %zu traces hold no events", reading->folders.count);
	if (!input->num_met || report_unmatched(&pipeline->filter) || input->num_taken)
		return;
	if (!input->has_origin && (pipeline->filter.since.type || pipeline->filter.until.type))
		message("the trace has no clock, so --since and --until leave out every event");
	else
		message("the options leave out every event; 'ltt stats' without them shows what there is");
}

int reading_run(struct reading *reading, const char *out_name)
{
	struct pipeline *pipeline = &reading->pipeline;
	const bool shows_progress = may_show_progress(pipeline);
	struct input *input = &pipeline->input;
	uint64_t output_due = 0;

	pipeline_begin(pipeline);
	clock_note_input(input);
	if (input_has_mixed_clocks(input))
		message("not all of these traces have the time of day, so those without it come first. 'perf data convert' adds it with --tod.");
	while (pipeline_run(pipeline, INT64_MAX) && !input_failed(input)) {
		if (clock_now() < output_due)
			continue;
		check_output(&pipeline->out, out_name);
		if (shows_progress)
			show_progress(reading);
		output_due = clock_now() + OUTPUT_EVERY;
	}
	progress_clear();
	if (input->has_origin && input->since > input->until)
		die_usage("--since is later than --until");
	flush_output(&pipeline->out, out_name);
	if (input_failed(input))
		die_error(&pipeline->error);

	explain_absence(reading);
	pipeline_end(pipeline);
	flush_output(&pipeline->out, out_name);
	pipeline_free(pipeline);
	folders_free(&reading->folders);
	return pipeline->error.incomplete ? EXIT_FAILURE : EXIT_SUCCESS;
}
