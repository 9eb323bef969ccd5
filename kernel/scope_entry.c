// SPDX-License-Identifier: GPL-2.0
/*
 * Noticing that a thread has entered a dynamic scope, which nothing announces.
 *
 * A writer checks whether its own scope key has changed, and if so looks at the traces
 * again. But it must first be told to call. A privileged trace sets the enable bytes of
 * every process; any other may touch only its owner's, and so looks once a second.
 */
#include "attach.h"
#include "process.h"
#include "scope_entry.h"
#include "task_walk.h"
#include "trace.h"

#define RESCAN_PERIOD HZ

unsigned long ltt_scope_entry_generation __read_mostly;

/* Under ltt_lock */
static unsigned long last_generation;
static unsigned int dynamic_traces;

static void rescan(struct work_struct *work)
{
	struct ltt_trace *trace = container_of(work, struct ltt_trace, rescan.work);

	ltt_task_walk_attach(trace);
	/* This does nothing once ltt_scope_entry_finish_trace() has begun. */
	schedule_delayed_work(&trace->rescan, round_jiffies_relative(RESCAN_PERIOD));
}

/* @trace is in ltt_traces. */
void ltt_scope_entry_add_trace(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	INIT_DELAYED_WORK(&trace->rescan, rescan);
	if (!ltt_scope_is_dynamic(&trace->scope))
		return;

	dynamic_traces++;
	last_generation = (last_generation + 1) ?: 1;
	/* Pairs with current_key(): who sees the number sees the trace. */
	smp_store_release(&ltt_scope_entry_generation, last_generation);
	if (!ltt_scope_enables_everyone(&trace->scope))
		schedule_delayed_work(&trace->rescan, RESCAN_PERIOD);
}

void ltt_scope_entry_remove_trace(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	if (ltt_scope_is_dynamic(&trace->scope) && !--dynamic_traces)
		WRITE_ONCE(ltt_scope_entry_generation, 0);
}

void ltt_scope_entry_finish_trace(struct ltt_trace *trace)
{
	cancel_delayed_work_sync(&trace->rescan);
}

static __always_inline struct ltt_scope_key current_key(void)
{
	return (struct ltt_scope_key){
		/* Pairs with ltt_scope_entry_add_trace(). */
		.generation = smp_load_acquire(&ltt_scope_entry_generation),
		.cgroup_id = ltt_task_cgroup_id(current),
		.uid = current_uid(),
		.euid = current_euid(),
		.dumpable = ltt_task_dumpable(current),
	};
}

static __always_inline bool is_current(const struct ltt_scope_key *key)
{
	struct ltt_scope_key now = current_key();

	return key->generation == now.generation && key->cgroup_id == now.cgroup_id &&
	       uid_eq(key->uid, now.uid) && uid_eq(key->euid, now.euid) &&
	       key->dumpable == now.dumpable;
}

/* Takes no mutex, so that traces that do not concern a writer cannot hold it up. */
bool ltt_scope_entry_look_again(struct ltt_process *process)
{
	struct ltt_scope_key now = current_key();
	const struct ltt_trace *trace;

	list_for_each_entry_rcu(trace, &ltt_traces, node) {
		if (ltt_scope_is_dynamic(&trace->scope) &&
		    ltt_scope_needs_route(&trace->scope, current) &&
		    !ltt_attach_is_ready(process, trace))
			return false;
	}

	/* Unless we were moved to another cgroup meanwhile. */
	if (is_current(&now)) {
		raw_spin_lock(&process->scope_key_lock);
		write_seqcount_begin(&process->scope_key_seq);
		process->scope_key = now;
		write_seqcount_end(&process->scope_key_seq);
		raw_spin_unlock(&process->scope_key_lock);
	}
	return true;
}

bool ltt_scope_entry_has_key(struct ltt_process *process)
{
	unsigned int sequence = read_seqcount_begin(&process->scope_key_seq);

	return is_current(&process->scope_key) &&
	       !read_seqcount_retry(&process->scope_key_seq, sequence);
}
