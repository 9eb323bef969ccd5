// SPDX-License-Identifier: GPL-2.0
/*
 * Which of the scheduler's events a trace gets.
 *
 * An unprivileged user or cgroup scope has only threads that are dumpable, which their mm
 * tells. But an exiting thread has lost its mm, and one that is being woken may be running on
 * another CPU and about to free it. For those, the answer at their last switch counts.
 */
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/threads.h>

#include "compat.h"
#include "facility.h"
#include "rules.h"
#include "sched_filter.h"
#include "sched_schema.h"
#include "subscription.h"

static void note_all_threads(struct ltt_sched_filter *filter, const struct ltt_owner *owner)
{
	struct task_struct *process, *thread;

	rcu_read_lock();
	for_each_process_thread(process, thread) {
		if (ltt_owner_may_trace(owner, thread))
			__set_bit(thread->pid, filter->traceable);
	}
	rcu_read_unlock();
}

/* @filter is zeroed. One that stays so wants nothing, and may be destroyed too. */
int ltt_sched_filter_init(struct ltt_sched_filter *filter, const struct ltt_scope *scope,
			  struct ltt_subscriber *subscriber)
{
	if (!IS_ENABLED(CONFIG_TRACEPOINTS))
		return -EOPNOTSUPP;

	filter->facility = ltt_sched_facility_create();
	if (!filter->facility)
		return -ENOMEM;
	subscriber->rules_matched |=
		ltt_rules_apply(subscriber->rules, filter->facility, &filter->wanted);
	filter->facility->def->checksum = filter->wanted;

	if (ltt_scope_is_dynamic(scope) && !scope->owner.privileged) {
		filter->traceable =
			kvcalloc(BITS_TO_LONGS(PID_MAX_LIMIT), sizeof(long), GFP_KERNEL_ACCOUNT);
		if (!filter->traceable) {
			ltt_facility_put(filter->facility);
			return -ENOMEM;
		}
		note_all_threads(filter, &scope->owner);
	}
	return 0;
}

void ltt_sched_filter_destroy(struct ltt_sched_filter *filter)
{
	kvfree(filter->traceable);
	if (filter->facility)
		ltt_facility_put(filter->facility);
}

static __always_inline bool remember(const struct ltt_sched_filter *filter,
				     struct task_struct *task, bool traceable)
{
	/* CPUs share the bitmap, so it is written only for a change. */
	if (unlikely(traceable != test_bit(task->pid, filter->traceable)))
		assign_bit(task->pid, filter->traceable, traceable);
	return traceable;
}

/*
 * For a fork or an exec, whether or not the thread is in the scope now. An earlier thread with
 * that tid, or an earlier program, must not answer for it. @task is the caller, or is new.
 */
void ltt_sched_filter_note(const struct ltt_sched_filter *filter, const struct ltt_scope *scope,
			   struct task_struct *task)
{
	remember(filter, task,
		 task->mm && ltt_owner_dominates(&scope->owner, __task_cred(task)) &&
			 ltt_task_dumpable(task));
}

/* A user or a cgroup can have threads outside the recorder's pid namespace, as the machine can. */
bool ltt_sched_filter_passes_other(const struct ltt_sched_filter *filter,
				   const struct ltt_scope *scope, struct task_struct *task,
				   bool stable)
{
	const struct ltt_owner *owner = &scope->owner;

	if (scope->type != LTT_SCOPE_ALL && !ltt_scope_dynamic_has(scope, task))
		return false;
	if (unlikely(owner->pid_ns->level) && !task_pid_nr_ns(task, owner->pid_ns))
		return false;
	if (owner->privileged)
		return true;
	if (!__ltt_owner_dominates(owner, __task_cred(task)))
		return false;

	/* Pairs with commit_creds(), which makes a task undumpable before it drops rights. */
	smp_rmb();
	if (stable && task->mm)
		return remember(filter, task, ltt_task_dumpable(task));
	return test_bit(task->pid, filter->traceable);
}
