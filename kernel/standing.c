// SPDX-License-Identifier: GPL-2.0
/*
 * Noticing that a thread has entered a porous scope, which nothing announces.
 *
 * A writer checks whether its own standing has changed, and if so looks at the traces
 * again. But it must first be told to call. A privileged trace sets the enable bytes of
 * every process; any other may touch only its owner's, and so looks once a second.
 */
#include "attach.h"
#include "process.h"
#include "standing.h"
#include "trace.h"

#define RESCAN_PERIOD HZ

unsigned long ltt_standing_generation __read_mostly;

/* Under ltt_lock */
static unsigned long last_generation;
static unsigned int porous_traces;

static void rescan(struct work_struct *work)
{
	struct ltt_trace *trace = container_of(work, struct ltt_trace, rescan.work);

	mutex_lock(&ltt_lock);
	if (trace->running) {
		ltt_attach_trace(trace);
		schedule_delayed_work(&trace->rescan, round_jiffies_relative(RESCAN_PERIOD));
	}
	mutex_unlock(&ltt_lock);
}

/* @trace is in ltt_traces. */
void ltt_standing_add_trace(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	INIT_DELAYED_WORK(&trace->rescan, rescan);
	if (!ltt_scope_is_porous(&trace->scope))
		return;

	porous_traces++;
	last_generation = (last_generation + 1) ?: 1;
	/* Pairs with current_standing(): who sees the number sees the trace. */
	smp_store_release(&ltt_standing_generation, last_generation);
	if (!ltt_scope_enables_everyone(&trace->scope))
		schedule_delayed_work(&trace->rescan, RESCAN_PERIOD);
}

void ltt_standing_remove_trace(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	if (ltt_scope_is_porous(&trace->scope) && !--porous_traces)
		WRITE_ONCE(ltt_standing_generation, 0);
}

void ltt_standing_finish_trace(struct ltt_trace *trace)
{
	cancel_delayed_work_sync(&trace->rescan);
}

static __always_inline struct ltt_standing current_standing(void)
{
	return (struct ltt_standing){
		/* Pairs with ltt_standing_add_trace(). */
		.generation = smp_load_acquire(&ltt_standing_generation),
		.cgroup_id = ltt_current_cgroup_id(),
		.uid = current_uid(),
		.euid = current_euid(),
		.dumpable = ltt_task_dumpable(current),
	};
}

static __always_inline bool is_current(const struct ltt_standing *standing)
{
	struct ltt_standing now = current_standing();

	return standing->generation == now.generation && standing->cgroup_id == now.cgroup_id &&
	       uid_eq(standing->uid, now.uid) && uid_eq(standing->euid, now.euid) &&
	       standing->dumpable == now.dumpable;
}

/* Takes no mutex, so that traces that do not concern a writer cannot hold it up. */
static noinline bool look_again(struct ltt_process *process)
{
	struct ltt_standing now = current_standing();
	const struct ltt_trace *trace;

	list_for_each_entry_rcu(trace, &ltt_traces, node) {
		if (ltt_scope_is_porous(&trace->scope) &&
		    ltt_scope_needs_route(&trace->scope, current) &&
		    !ltt_attach_is_ready(process, trace))
			return false;
	}

	/* Unless we were moved to another cgroup meanwhile. */
	if (is_current(&now)) {
		write_seqlock(&process->standing_lock);
		process->standing = now;
		write_sequnlock(&process->standing_lock);
	}
	return true;
}

bool ltt_standing_check(struct ltt_process *process)
{
	unsigned int sequence = read_seqbegin(&process->standing_lock);

	if (likely(is_current(&process->standing) &&
		   !read_seqretry(&process->standing_lock, sequence)))
		return true;
	return look_again(process);
}
