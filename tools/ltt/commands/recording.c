// SPDX-License-Identifier: GPL-2.0
#include "commands/recording.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/message.h"
#include "commands/findings.h"
#include "doctor/doctor.h"
#include "doctor/preloading.h"
#include "raw/sched_names.h"

static void take_preloads(struct session *session, const char *list)
{
	static const char separators[] = ", \t\n";
	char *copy = xstrdup(list), *rest;
	const char *word = strtok_r(copy, separators, &rest) ?: list;

	for (; word; word = strtok_r(NULL, separators, &rest))
		session->preloads |=
			1 << options_choice("--with", word, preload_names, NUM_PRELOADS,
					    "malloc, mutex or functions, with commas between them");
	free(copy);
}

bool recording_option(struct session *session, int option)
{
	switch (option) {
	case 'd':
		session->duration = options_duration("-d", optarg);
		if (!session->duration)
			die_usage("-d takes a time above 0");
		return true;
	case OPTION_LTTNG:
		session->lttng = true;
		return true;
	case OPTION_WITH:
		take_preloads(session, optarg);
		return true;
	default:
		return trace_options_take(&session->request, option);
	}
}

static void add_preloads(struct session *session, struct error *error)
{
	char *path = NULL;

	if (!session->command)
		die_usage(
			"--with needs a COMMAND, since no library can be preloaded into a program that runs already. Put '-- COMMAND' last. Or start the program with LD_PRELOAD, as 'man ltt' shows, and record it without --with.");
	for (int preload = 0; preload < NUM_PRELOADS; preload++) {
		if (!(session->preloads & 1 << preload))
			continue;
		free(path);
		path = libraries_find_preload(preload, session->lttng, error);
		if (!path || !libraries_add_preload(&session->environment, path, error))
			die("--with %s: %s", preload_names[preload], error->text);
	}
	if (preloading_examine(session->command[0], session->preloads, path, error))
		libraries_allow_sanitizer(&session->environment);
	else
		environment_free(&session->environment);
	free(path);
}

void recording_open(struct session *session, int argc, char **argv, struct error *error)
{
	trace_options_finish(&session->request);
	session->command = optind < argc ? argv + optind : NULL;
	if (session->preloads)
		add_preloads(session, error);
	/* The layout, and the events of other programs, are still worth having. */
	if (session->lttng && session->command &&
	    !libraries_add_lttng(&session->environment, error))
		message("programs that are linked to liblttng-ust will not be recorded: %s",
			error->text);
	if (!session_open(session, error))
		die_error(error);
}

static bool has_sched(const struct trace_request *request)
{
	return request->args.flags & LTT_START_SCHED;
}

static bool asks_for_sched(const char *glob)
{
	if (strncmp(glob, LTT_SCHED_FACILITY ":", strlen(LTT_SCHED_FACILITY ":")))
		return false;
	for (unsigned int event = 0; event < SCHED_NUM_EVENTS; event++) {
		if (!fnmatch(glob, sched_event_name(event), 0))
			return true;
	}
	return false;
}

static void report_unmatched(const struct patterns *patterns)
{
	for (size_t i = 0; i < patterns->count; i++) {
		const char letter = patterns->items[i].excludes ? 'x' : 'e';
		const char *glob = *patterns->items[i].globs;

		if (patterns->items[i].matched)
			continue;
		if (asks_for_sched(glob))
			message("-%c '%s' matched no event. The scheduler's are recorded only with --sched.",
				letter, glob);
		else if (strpbrk(glob, ":*?["))
			message("-%c '%s' matched no event. 'ltt list PROGRAM' shows a program's events.",
				letter, glob);
		else
			message("-%c '%s' matched no event. Names are FACILITY:EVENT, so try '%s:*' or '*:%s'.",
				letter, glob, glob, glob);
	}
}

static void advise_on_losses(const struct trace_request *request, bool has_modes)
{
	if (request->args.mode == LTT_MODE_OVERWRITE)
		message("events that are too large for the buffer were lost. Use a larger --buffer.");
	else if (request->args.mode == LTT_MODE_BLOCK && has_sched(request))
		message("events were lost. The scheduler's never wait for room, and a program's wait only so long. Use a larger --buffer, or a longer --wait.");
	else if (request->args.mode == LTT_MODE_BLOCK)
		message("events were too large for the buffer, or the recorder stalled. Use a larger --buffer, or a longer --wait.");
	else
		message("events were lost for lack of room. Use a larger --buffer, or fewer events (-e, -x, -l)%s.",
			has_modes && !has_sched(request) ? ", or --mode block" : "");
}

static bool is_selective(const struct trace_request *request)
{
	return request->patterns.count || request->args.flags & LTT_START_LEVEL;
}

static void examine(struct diagnosis *diagnosis, const struct session *session)
{
	if (session->command && !strcmp(session->request.whose, session->command[0])) {
		diagnosis->gave_lttng = session->lttng;
		doctor_examine_command(diagnosis, session->command[0]);
	} else {
		doctor_examine_trace(diagnosis, session->trace);
	}
}

/* A program that is recorded in this way needs no tracepoints, so their lack is no cause. */
static void advise_on_preloads(const struct session *session)
{
	static const char *const needs[NUM_PRELOADS] = {
		[PRELOAD_MALLOC] = "calls of a malloc that is in a shared library",
		[PRELOAD_MUTEX] = "a thread that has to wait in pthread_mutex_lock",
		[PRELOAD_FUNCTIONS] = "a program that was built with -finstrument-functions",
	};

	message("nothing was recorded from %s.%s", session->request.whose,
		is_selective(&session->request) ? " Try without -e, -x and -l." : "");
	for (int preload = 0; preload < NUM_PRELOADS; preload++) {
		if (session->preloads & 1 << preload)
			message("--with %s needs %s.", preload_names[preload], needs[preload]);
	}
}

static void advise_on_nothing(const struct session *session, const struct definitions *definitions)
{
	const struct trace_request *request = &session->request;
	const bool ran_out = clock_now() >= session->deadline;
	struct diagnosis diagnosis = {};

	if (definitions_sched_events(definitions) == SCHED_ALL_EVENTS) {
		message("nothing was recorded from %s: no thread that you may trace got a CPU or gave one up.",
			request->whose);
		return;
	}
	if (session->preloads) {
		advise_on_preloads(session);
		return;
	}
	examine(&diagnosis, session);
	if (is_selective(request) && (has_sched(request) || !diagnosis.causes))
		message("nothing was recorded. Try without -e, -x and -l.");
	else
		message("nothing was recorded from %s.", request->whose);
	findings_tell(&diagnosis);
	if (ran_out && !diagnosis.causes)
		message("no event came before the time of -d was up. Record for longer, or while the program is at work.");
	diagnosis_free(&diagnosis);
}

/* To record the scheduler alone is a common wish, so only an obstacle is worth more words. */
static void advise_on_only_sched(const struct session *session)
{
	const bool selective = is_selective(&session->request);
	struct diagnosis diagnosis = {};

	examine(&diagnosis, session);
	if (diagnosis.met_events && (diagnosis.causes || !selective)) {
		message("only the scheduler's events were recorded.");
		findings_tell(&diagnosis);
	} else {
		message("only the scheduler's events were recorded. For spans too, a program needs tracepoints and -DLTT_USE_KERNEL%s.",
			selective ? ", and they must pass -e, -x and -l" : "");
	}
	diagnosis_free(&diagnosis);
}

/* After 'ltt set', the status tells which of the new rules have matched. */
static bool has_first_rules(const struct session *session)
{
	const struct rules *first = &session->request.rules;
	struct error ignored = {};
	struct trace_info info;

	return !trace_describe(session->trace, &info, &ignored) || !info.rules_known ||
	       (info.rules.size == first->size &&
		!memcmp(info.rules.text, first->text, first->size));
}

void recording_advise(struct session *session, const struct ltt_status *status,
		      const struct definitions *definitions, bool has_modes)
{
	struct trace_request *request = &session->request;
	const struct ltt_counts *counts = &status->counts;

	if (has_first_rules(session)) {
		rules_mark_matched(&request->rules, status->rules_matched, &request->patterns);
		report_unmatched(&request->patterns);
	}
	if (counts->discarded)
		advise_on_losses(request, has_modes);
	else if (!trace_count_events(status))
		advise_on_nothing(session, definitions);
	else if (has_sched(request) && !counts->overwritten && !session->preloads &&
		 !definitions_met_program_event(definitions))
		advise_on_only_sched(session);
}
