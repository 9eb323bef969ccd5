// SPDX-License-Identifier: GPL-2.0
#include "commands/recording.h"

#include <string.h>

#include "base/message.h"

bool recording_option(struct session *session, int option)
{
	if (option != 'd')
		return trace_options_take(&session->request, option);
	session->duration = options_duration("-d", optarg);
	if (!session->duration)
		die_usage("-d takes a time above 0");
	return true;
}

void recording_open(struct session *session, int argc, char **argv, struct error *error)
{
	trace_options_finish(&session->request);
	session->command = optind < argc ? argv + optind : NULL;
	if (!session_open(session, error))
		die_error(error);
}

static void report_unmatched(const struct patterns *patterns)
{
	for (size_t i = 0; i < patterns->count; i++) {
		const char letter = patterns->items[i].excludes ? 'x' : 'e';
		const char *glob = *patterns->items[i].globs;

		if (patterns->items[i].matched)
			continue;
		if (strpbrk(glob, ":*?["))
			message("-%c '%s' matched no event. 'ltt list PROGRAM' shows a program's events.",
				letter, glob);
		else
			message("-%c '%s' matched no event. Names are FACILITY:EVENT, so try '%s:*' or '*:%s'.",
				letter, glob, glob, glob);
	}
}

void recording_advise(struct session *session, const struct ltt_status *status, bool has_modes)
{
	struct trace_request *request = &session->request;
	const struct ltt_counts *counts = &status->counts;

	rules_mark_matched(&request->rules, status->rules_matched, &request->patterns);
	report_unmatched(&request->patterns);
	if (counts->discarded && request->args.mode == LTT_MODE_OVERWRITE)
		message("events that are too large for the buffer were lost. Use a larger --buffer.");
	else if (counts->discarded && request->args.mode == LTT_MODE_BLOCK)
		message("events were too large for the buffer, or the recorder stalled. Use a larger --buffer, or a longer --wait.");
	else if (counts->discarded)
		message("events were lost for lack of room. Use a larger --buffer, or fewer events (-e, -x, -l)%s.",
			has_modes ? ", or --mode block" : "");
	if (trace_count_events(status))
		return;
	if (request->patterns.count || request->args.flags & LTT_START_LEVEL)
		message("nothing was recorded. Try without -e, -x and -l.");
	else
		message("nothing was recorded from %s. Programs must be built with -DLTT_USE_KERNEL; 'ltt list PROGRAM' shows whether one has events.",
			request->whose);
}
