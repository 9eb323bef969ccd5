/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SCHED_FILTER_H
#define _LTT_SCHED_FILTER_H

#include <linux/list.h>

#include "scope.h"

struct ltt_facility;
struct ltt_subscriber;

/**
 * struct ltt_sched_filter - which of the scheduler's events a trace wants, and may have
 * @node: in ltt_sched_traces while the trace runs
 * @wanted: a bit for each enum ltt_sched_event; constant
 * @traceable: for an unprivileged dynamic scope, or else NULL: a bit per tid, set if the owner
 *	could trace that thread when it was last seen. It is changed with atomic bit operations.
 * @facility: describes the events, or is NULL if the trace did not ask for them; constant
 */
struct ltt_sched_filter {
	struct list_head node;
	unsigned long wanted;
	unsigned long *traceable;
	struct ltt_facility *facility;
};

int ltt_sched_filter_init(struct ltt_sched_filter *filter, const struct ltt_scope *scope,
			  struct ltt_subscriber *subscriber);
void ltt_sched_filter_destroy(struct ltt_sched_filter *filter);

/* The caller of these is in an RCU read section. */
void ltt_sched_filter_note(const struct ltt_sched_filter *filter, const struct ltt_scope *scope,
			   struct task_struct *task);
bool ltt_sched_filter_passes_other(const struct ltt_sched_filter *filter,
				   const struct ltt_scope *scope, struct task_struct *task,
				   bool stable);

/*
 * May the trace have the events of @task? @stable says that it is the caller, or cannot run
 * now, so that its mm stays.
 */
static __always_inline bool ltt_sched_filter_passes(const struct ltt_sched_filter *filter,
						    const struct ltt_scope *scope,
						    struct task_struct *task, bool stable)
{
	if (likely(scope->type == LTT_SCOPE_PROCESS))
		return ltt_scope_covers_task(scope, task);
	return ltt_sched_filter_passes_other(filter, scope, task, stable);
}

#endif /* _LTT_SCHED_FILTER_H */
