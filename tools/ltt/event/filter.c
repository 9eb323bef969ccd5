// SPDX-License-Identifier: GPL-2.0
#include "event/filter.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/message.h"
#include "commands/options.h"

enum verdict {
	VERDICT_NONE,
	VERDICT_TAKE,
	VERDICT_SKIP
};

static void add_pattern(struct filter *filter, const char *glob, bool excludes)
{
	filter->patterns =
		xreallocarray(filter->patterns, filter->num_patterns + 1, sizeof(struct pattern));
	filter->patterns[filter->num_patterns++] = (struct pattern){ glob, excludes, false };
}

static void add_id(struct ids *ids, const char *option, const char *text)
{
	ids->items = xreallocarray(ids->items, ids->count + 1, sizeof(*ids->items));
	ids->items[ids->count++] = options_number(option, text, 0, INT32_MAX);
}

void filter_add_option(struct filter *filter, int option, const char *argument)
{
	switch (option) {
	case 'e':
	case 'x':
		add_pattern(filter, argument, option == 'x');
		break;
	case 'p':
		add_id(&filter->pids, "-p", argument);
		break;
	case OPTION_TID:
		add_id(&filter->tids, "--tid", argument);
		break;
	case OPTION_SINCE:
		filter->since = moment_parse("--since", argument);
		break;
	case OPTION_UNTIL:
		filter->until = moment_parse("--until", argument);
		break;
	}
}

void filter_free(struct filter *filter)
{
	map_clear(&filter->verdicts);
	free(filter->tids.items);
	free(filter->pids.items);
	free(filter->patterns);
}

bool filter_takes_name(const struct filter *filter, const char *name)
{
	bool selective = false, selected = false;

	for (size_t i = 0; i < filter->num_patterns; i++) {
		const struct pattern *pattern = &filter->patterns[i];
		bool matches = !fnmatch(pattern->glob, name, 0);

		if (pattern->excludes && matches)
			return false;
		selective |= !pattern->excludes;
		selected |= matches;
	}
	return selected || !selective;
}

bool filter_meet_name(struct filter *filter, const char *name)
{
	enum verdict *verdict;

	if (!filter->num_patterns)
		return true;
	verdict = map_obtain(&filter->verdicts, &name, sizeof(name), sizeof(*verdict));
	if (*verdict == VERDICT_NONE) {
		*verdict = filter_takes_name(filter, name) ? VERDICT_TAKE : VERDICT_SKIP;
		for (size_t i = 0; i < filter->num_patterns; i++)
			filter->patterns[i].matched |= !fnmatch(filter->patterns[i].glob, name, 0);
	}
	return *verdict == VERDICT_TAKE;
}

static bool allows(const struct ids *ids, int64_t id)
{
	for (size_t i = 0; i < ids->count; i++) {
		if (ids->items[i] == id)
			return true;
	}
	return !ids->count;
}

bool filter_takes_writer(const struct filter *filter, const struct event *event)
{
	return allows(&filter->pids, event->pid) && allows(&filter->tids, event->tid);
}

bool filter_report_unmatched(const struct filter *filter)
{
	bool any = false;

	for (size_t i = 0; i < filter->num_patterns; i++) {
		const struct pattern *pattern = &filter->patterns[i];

		if (pattern->excludes || pattern->matched)
			continue;
		message("'%s' matched no event. A pattern covers all of FACILITY:EVENT, as 'http:*' does, and a span is 'NAME_*'; 'ltt stats' lists the names.",
			pattern->glob);
		any = true;
	}
	return any;
}
