// SPDX-License-Identifier: GPL-2.0
#include "event/filter.h"

#include <stdlib.h>

enum verdict {
	VERDICT_NONE,
	VERDICT_TAKE,
	VERDICT_SKIP
};

void filter_free(struct filter *filter)
{
	free(filter->verdicts.items);
	free(filter->tids.items);
	free(filter->pids.items);
	patterns_free(&filter->patterns);
}

struct filter filter_borrow(const struct filter *filter)
{
	struct filter borrowed = *filter;

	borrowed.verdicts = (struct table){};
	return borrowed;
}

void filter_return(struct filter *borrowed)
{
	free(borrowed->verdicts.items);
}

bool filter_is_open(const struct filter *filter)
{
	return !filter->patterns.count && !filter->has_level && !filter->pids.count &&
	       !filter->tids.count;
}

static bool takes_name(struct filter *filter, const struct name *name)
{
	uint8_t *verdict = table_at(&filter->verdicts, name->index, sizeof(*verdict));

	if (*verdict == VERDICT_NONE) {
		*verdict = patterns_take(&filter->patterns, name->text) ? VERDICT_TAKE :
									  VERDICT_SKIP;
		patterns_mark(&filter->patterns, name->text);
	}
	return *verdict == VERDICT_TAKE;
}

bool filter_takes_type(struct filter *filter, struct registry *registry, const struct event *event)
{
	return takes_name(filter, registry_name(registry, event)) &&
	       (!filter->has_level || event->type->level <= filter->level);
}

static bool allows(const struct ids *ids, int64_t id)
{
	for (size_t i = 0; i < ids->count; i++) {
		if (ids->items[i] == id)
			return true;
	}
	return !ids->count;
}

bool filter_takes_ids(const struct filter *filter, int64_t pid, int64_t tid)
{
	return allows(&filter->pids, pid) && allows(&filter->tids, tid);
}
