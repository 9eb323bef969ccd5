// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/trace_options.h"
#include "raw/sched_names.h"

static bool excludes(const struct patterns *patterns, const char *name)
{
	for (size_t i = 0; i < patterns->count; i++) {
		const struct patterns one = { &patterns->items[i], 1 };

		if (one.items->excludes && !patterns_take(&one, name))
			return true;
	}
	return false;
}

/* The scheduler's events stay as they are, so those that were left out must be named again. */
static void keep_sched_exclusions(struct patterns *patterns, const struct trace_info *info)
{
	struct patterns old = {};

	rules_decompile(&info->rules, &old);
	for (unsigned int event = 0; event < SCHED_NUM_EVENTS; event++) {
		const char *name = sched_event_name(event);

		if (excludes(&old, name) && !excludes(patterns, name))
			patterns_add(patterns, name, true);
	}
	patterns_free(&old);
}

static void report_unmatched(struct trace_request *request, const struct ltt_status *status)
{
	rules_mark_matched(&request->rules, status->rules_matched, &request->patterns);
	for (size_t i = 0; i < request->patterns.count; i++) {
		const struct pattern *pattern = &request->patterns.items[i];

		if (!pattern->matched)
			message("-%c '%s' matches no event of the programs that run now. 'ltt list' shows those.",
				pattern->excludes ? 'x' : 'e', *pattern->globs);
	}
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = { RULES_OPTIONS, {} };
	struct error error = ERROR_INIT;
	struct trace_request request = {};
	struct trace_info info;
	const char *name;
	bool takes_all;
	int trace;

	while (trace_options_take(&request, options_next(argc, argv, RULES_SHORTS, longs)))
		continue;
	name = options_trace_name(argc, argv);
	takes_all = !request.patterns.count && !request.args.flags;
	trace = trace_open(name, &error);
	if (trace < 0 || !trace_describe(trace, &info, &error))
		die_error(&error);
	if (info.status.base.flags & LTT_STATUS_SCHED)
		keep_sched_exclusions(&request.patterns, &info);
	trace_options_finish(&request);
	if (!trace_set_rules(trace, &request, &error) || !trace_status(trace, &info.status, &error))
		die_error(&error);

	report_unmatched(&request, &info.status.base);
	message("'%s' %s, and keeps the events that it had", name,
		takes_all ? "now takes every event of its programs" : "has its new rules");
	patterns_free(&request.patterns);
	return EXIT_SUCCESS;
}

const struct command command_set = {
	.name = "set",
	.summary = "change which events a running trace takes",
	.help = "Usage: ltt set NAME [-e GLOB] [-x GLOB] [-l LEVEL]\n\n"
		"Replace a running trace's -e, -x and -l with these; with none, it takes every\n"
		"event. What it has buffered stays, and no event that both the old and the new\n"
		"rules want is missed. The scheduler's events stay as they were at the start.\n"
		"NAME may also be an ID from 'ltt status'.\n\n"
		"Which events (-e and -x may be repeated, or take lists):\n" EVENTS_HELP "\n"
		"Example:\n"
		"  ltt set flight -e 'db:*' -l debug\n",
	.run = run,
};
