// SPDX-License-Identifier: GPL-2.0
/* What happens in the rest of the kernel, and opens, collects or shuts a lane. */
#include <linux/mutex.h>
#include <linux/sched/signal.h>
#include <trace/events/sched.h>
#include <trace/events/task.h>
#ifdef CONFIG_CGROUPS
#include <trace/events/cgroup.h>
#endif

#include "counter.h"
#include "lane.h"
#include "lane_probes.h"
#include "probe.h"
#include "process.h"

/* Protects @users. */
static DEFINE_MUTEX(users_lock);
static unsigned int users;

/* Runs with interrupts off and the run queue locked. */
static void probe_switch(void *unused, bool preempt, struct task_struct *prev,
			 struct task_struct *next, unsigned int prev_state)
{
	struct ltt_process *process = ltt_process_find(next->mm);

	if (process && !READ_ONCE(process->lanes.granted))
		process = NULL;
	if (process || ltt_lane_is_attached()) {
		ltt_rcu_assume_begin();
		ltt_lane_switch(process, next);
		ltt_rcu_assume_end();
	}
}

/* Runs before the name changes, and so also in exec before the credentials do. */
static void probe_rename(void *unused, struct task_struct *task, const char *comm)
{
	ltt_lane_collect_task(task);
}

/* The caller has changed what the next opening must see. Most processes never had a lane. */
static void shut_if_in_use(const struct ltt_process *process)
{
	/* Pairs with ltt_lane_grant(). */
	smp_mb();
	if (READ_ONCE(process->lanes.pages))
		ltt_lane_shut_process(process);
}

/*
 * A child of vfork() has its parent's rseq area, but the kernel neither updates that for
 * it nor restarts its sequences. It must find every lane shut. This runs before it does.
 */
static void probe_clone(void *unused, struct task_struct *child, ltt_clone_flags_t flags)
{
	struct ltt_process *process;

	if ((flags & (CLONE_VM | CLONE_SETTLS)) != CLONE_VM || child->flags & LTT_PF_WORKER)
		return;

	rcu_read_lock();
	process = ltt_process_find(child->mm);
	if (process) {
		/* Fully ordered, and pairs with check_sharers() in lane_call.c. */
		atomic_inc_return(&process->lanes.sharers);
		shut_if_in_use(process);
	}
	rcu_read_unlock();
}

/*
 * Runs after the move, with interrupts off, so it collects nothing. What is in the lanes
 * keeps the cgroup that they were opened with.
 */
static void __maybe_unused probe_cgroup(void *unused, struct cgroup *cgroup, const char *path,
					struct task_struct *task, bool threadgroup)
{
	struct ltt_process *process = NULL;
	struct task_struct *thread;

	rcu_read_lock();
	/* A thread that has exited has no mm. That of another is only compared. */
	for_each_thread(task, thread) {
		struct mm_struct *mm = READ_ONCE(thread->mm);

		if (mm) {
			process = ltt_process_find(mm);
			break;
		}
	}
	if (process)
		shut_if_in_use(process);
	rcu_read_unlock();
}

static const struct ltt_probe switch_probe = LTT_PROBE(sched_switch, probe_switch);

/* These cost so little that they stay, which spares each start and stop patching their code. */
static const struct ltt_probe rare_probes[] = {
	LTT_PROBE(task_rename, probe_rename),
	LTT_PROBE(task_newtask, probe_clone),
#ifdef CONFIG_CGROUPS
	LTT_PROBE(cgroup_attach_task, probe_cgroup),
#endif
};

int __init ltt_lane_probes_init(void)
{
	return LTT_HAVE_LANES ? ltt_probes_register(rare_probes, ARRAY_SIZE(rare_probes)) : 0;
}

void ltt_lane_probes_exit(void)
{
	if (LTT_HAVE_LANES)
		ltt_probes_unregister(rare_probes, ARRAY_SIZE(rare_probes));
}

static int switch_on(void)
{
	int err = ltt_counter_watch();

	if (err)
		return err;
	err = ltt_probes_register(&switch_probe, 1);
	if (err)
		ltt_counter_unwatch();
	return err;
}

int ltt_lane_probes_get(void)
{
	int err = 0;

	mutex_lock(&users_lock);
	if (!users)
		err = switch_on();
	if (!err)
		users++;
	mutex_unlock(&users_lock);
	return err;
}

void ltt_lane_probes_put(void)
{
	mutex_lock(&users_lock);
	if (!--users) {
		ltt_probes_unregister(&switch_probe, 1);
		ltt_counter_unwatch();
	}
	mutex_unlock(&users_lock);
}
