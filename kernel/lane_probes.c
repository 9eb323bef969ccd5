// SPDX-License-Identifier: GPL-2.0
/* What happens in the rest of the kernel, and opens, collects or shuts a lane. */
#include <linux/mutex.h>
#include <linux/sched.h>

#include "counter.h"
#include "lane.h"
#include "lane_probes.h"
#include "probe.h"
#include "process.h"

/* Protects @users, which probe_cgroup() also reads without it. */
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
		if (READ_ONCE(process->lanes.pages))
			ltt_lane_shut_process(process);
	}
	rcu_read_unlock();
}

/* Runs after the move. What is in the lanes keeps the cgroup that they were opened with. */
static void __maybe_unused probe_cgroup(void *unused, struct cgroup *cgroup, const char *path,
					struct task_struct *task, bool threadgroup)
{
	/* Pairs with ltt_lane_probes_get(): we see the user, or its lanes see the move. */
	smp_mb();
	if (READ_ONCE(users))
		ltt_lane_shut_threads(task);
}

static const struct ltt_probe switch_probe = { "sched_switch", probe_switch };

/* These cost so little that they stay, which spares each start and stop patching their code. */
static const struct ltt_probe rare_probes[] = {
	{ "task_rename", probe_rename },
	{ "task_newtask", probe_clone },
#ifdef CONFIG_CGROUPS
	{ "cgroup_attach_task", probe_cgroup },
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
		WRITE_ONCE(users, users + 1);
	mutex_unlock(&users_lock);
	/* Pairs with probe_cgroup(). */
	smp_mb();
	return err;
}

void ltt_lane_probes_put(void)
{
	mutex_lock(&users_lock);
	WRITE_ONCE(users, users - 1);
	if (!users) {
		ltt_probes_unregister(&switch_probe, 1);
		ltt_counter_unwatch();
	}
	mutex_unlock(&users_lock);
}
