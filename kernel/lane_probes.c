// SPDX-License-Identifier: GPL-2.0
/* What happens in the rest of the kernel, and collects or shuts a lane. See also switch_probe.c. */
#include <linux/sched/signal.h>
#include <trace/events/task.h>
#ifdef CONFIG_CGROUPS
#include <trace/events/cgroup.h>
#endif

#include "lane.h"
#include "lane_probes.h"
#include "probe.h"
#include "process.h"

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

/* These cost so little that they stay, which spares each start and stop patching their code. */
static const struct ltt_probe probes[] = {
	LTT_PROBE(task_rename, probe_rename),
	LTT_PROBE(task_newtask, probe_clone),
#ifdef CONFIG_CGROUPS
	LTT_PROBE(cgroup_attach_task, probe_cgroup),
#endif
};

int __init ltt_lane_probes_init(void)
{
	return LTT_HAVE_LANES ? ltt_probes_register(probes, ARRAY_SIZE(probes)) : 0;
}

void ltt_lane_probes_exit(void)
{
	if (LTT_HAVE_LANES)
		ltt_probes_unregister(probes, ARRAY_SIZE(probes));
}
