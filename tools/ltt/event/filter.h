/* SPDX-License-Identifier: GPL-2.0 */
/* Which events a reader wants. */
#ifndef LTT_FILTER_H
#define LTT_FILTER_H

#include "base/table.h"
#include "event/patterns.h"
#include "event/registry.h"
#include "event/time_arg.h"

struct ids {
	int64_t *items;
	size_t count;
};

/* Zeroed, it takes everything. Its user applies @since and @until, which depend on the trace. */
struct filter {
	struct patterns patterns;
	struct ids pids, tids;
	bool has_level;
	enum ltt_level level;
	struct time_arg since, until;

	/* private: */
	struct table verdicts; /* by the name's index */
};

void filter_free(struct filter *filter);
/* The same choice, for use with another registry. It lasts until filter_return(). */
struct filter filter_borrow(const struct filter *filter);
void filter_return(struct filter *borrowed);

/* Whether it takes every event within its times, so that there is no need to ask. */
bool filter_is_open(const struct filter *filter);
/* This needs only the event's type. It also marks the patterns that match. */
bool filter_takes_type(struct filter *filter, struct registry *registry, const struct event *event);
bool filter_takes_ids(const struct filter *filter, int64_t pid, int64_t tid);

#endif
