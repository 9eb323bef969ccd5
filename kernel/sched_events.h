/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SCHED_EVENTS_H
#define _LTT_SCHED_EVENTS_H

#include <linux/rculist.h>

#include "trace.h"

/*
 * The running traces that want the scheduler's events, by their sched.node. It is changed
 * under ltt_lock, and probes may use a trace for a grace period after its removal.
 */
extern struct list_head ltt_sched_traces;

int ltt_sched_events_init(void);
void ltt_sched_events_exit(void);

/* The rest is called in an RCU read section, with interrupts off. */
void ltt_sched_write_switch(struct ltt_trace *trace, struct task_struct *prev,
			    struct task_struct *next, unsigned int state, bool has_prev,
			    bool has_next);
void ltt_sched_write_wakeup(struct ltt_trace *trace, struct task_struct *task);

static __always_inline bool ltt_sched_covers(const struct ltt_trace *trace,
					     struct task_struct *task, bool stable)
{
	return ltt_sched_filter_passes(&trace->sched, &trace->scope, task, stable);
}

/* Every switch on the machine pays for these two, so they only find who is interested. */
static __always_inline void ltt_sched_switch(bool preempt, struct task_struct *prev,
					     struct task_struct *next, unsigned int prev_state)
{
	struct ltt_trace *trace;

	list_for_each_entry_rcu(trace, &ltt_sched_traces, sched.node) {
		if (ltt_sched_covers(trace, prev, true))
			ltt_sched_write_switch(trace, prev, next,
					       preempt ? TASK_RUNNING : prev_state, true,
					       ltt_sched_covers(trace, next, true));
		else if (ltt_sched_covers(trace, next, true))
			ltt_sched_write_switch(trace, prev, next, TASK_RUNNING, false, true);
	}
}

static __always_inline void ltt_sched_waking(struct task_struct *task)
{
	struct ltt_trace *trace;

	list_for_each_entry_rcu(trace, &ltt_sched_traces, sched.node) {
		if (ltt_sched_covers(trace, task, false))
			ltt_sched_write_wakeup(trace, task);
	}
}

#endif /* _LTT_SCHED_EVENTS_H */
