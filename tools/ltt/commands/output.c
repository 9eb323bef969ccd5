// SPDX-License-Identifier: GPL-2.0
#include "commands/output.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/message.h"
#include "base/text.h"

static LIST_HEAD(output_list, output) open_outputs;

bool output_option(struct output *output, int option)
{
	/* A forgotten value, or a wish for standard output. */
	if (option == 'o' && (!*optarg || *optarg == '-'))
		die_usage("-o takes the name of a folder, not '%s'", optarg);
	if (option == 'o')
		output->path = optarg;
	else if (option == 'f')
		output->force = true;
	else if (option == OPTION_LTTNG)
		output->lttng = true;
	return option == 'o' || option == 'f' || option == OPTION_LTTNG;
}

void output_close(struct output *output)
{
	struct error error = ERROR_INIT;

	LIST_REMOVE(output, link);
	trace_dir_close(&output->dir, output->kept, &error);
}

static void close_all(void)
{
	while (!LIST_EMPTY(&open_outputs))
		output_close(LIST_FIRST(&open_outputs));
}

void output_claim(struct output *output)
{
	struct error error = ERROR_INIT;
	static bool registered;

	if (!registered)
		registered = !atexit(close_all);
	output->path = output->path ?: DEFAULT_TRACE;
	if (!trace_dir_open(&output->dir, output->path, output->force, &error))
		die_error(&error);
	LIST_INSERT_HEAD(&open_outputs, output, link);
}

void output_begin(struct output *output, struct definitions *definitions)
{
	struct error error = ERROR_INIT;

	output_claim(output);
	output->ctf = ctf_create(output->path, definitions, output_layout(output), &error);
	if (!output->ctf)
		die_error(&error);
}

void output_write(uint32_t cpu, const struct packet *packet, void *context)
{
	const struct output *output = context;

	ctf_write(output->ctf, cpu, packet);
}

struct ctf_totals output_finish(struct output *output)
{
	struct ctf_totals totals = ctf_close(output->ctf);

	output->ctf = NULL;
	return totals;
}

void output_keep(struct output *output, bool worth_the_old)
{
	output->kept |= worth_the_old || !output->dir.replaces;
}

static void report_failure(const char *path, const struct ctf_totals *totals, const char *result)
{
	if (error_is_of_limit(totals->error))
		message("cannot write to %s: %s%s", path, error_cause(totals->error), result);
	else
		message("cannot write to %s: %s.%s Make room, or name another folder with -o.",
			path, error_cause(totals->error), result);
}

bool output_report(const struct output *output, const struct ctf_totals *totals,
		   uint64_t overwritten, unsigned int lane_percent)
{
	const char *path = output->path;
	char *older, *lanes;

	if (totals->gone) {
		message("%s, or a file in it, was removed or emptied while ltt was writing there. The events in it are lost, and no more were written.",
			path);
		return false;
	}
	if (totals->error && output->dir.replaces && !output->kept) {
		report_failure(path, totals, "");
		return false;
	}
	older = xasprintf(" (%s older overwritten)", text_count(overwritten).text);
	lanes = xasprintf(", %u%% by lane", lane_percent);
	message("%s event%s%s, %s lost, %s in %s%s", text_count(totals->events).text,
		text_plural(totals->events), overwritten ? older : "",
		text_count(totals->lost).text, text_size(totals->bytes).text, path,
		lane_percent ? lanes : "");
	free(lanes);
	free(older);
	if (totals->malformed)
		message("%s event%s did not fit a schema; 'ltt print -e ltt:malformed %s' shows why",
			text_count(totals->malformed).text, text_plural(totals->malformed), path);
	if (totals->error)
		report_failure(
			path, totals,
			totals->torn ?
				" Half of the last write is still there, so the trace may not open." :
				" The trace ends there, and opens.");
	return !totals->error;
}
