// SPDX-License-Identifier: GPL-2.0
/*
 * Which processes a trace may want. It is attached to those that are there when it
 * starts and to those that register later, and a child inherits the attachments.
 *
 * Bringing a process's routes up to date can be much work, since rules must be matched
 * against each facility. So an attachment remembers how far it has come, and anybody
 * can do the next step, with ltt_lock released in between.
 */
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "attach.h"
#include "facility.h"
#include "lane_grant.h"
#include "process.h"
#include "route.h"
#include "subscription.h"
#include "trace.h"

/**
 * struct ltt_attachment - a trace's interest in a process; under ltt_lock
 * @process_node: in @process->attachments; also read under RCU
 * @trace_node: in @trace->attachments, where those that its start waits for come first
 * @process: constant
 * @trace: constant
 * @done: the last facility reference that is up to date, or NULL
 * @routed: if not, it only sets enable bytes; see ltt_scope_enables_everyone()
 * @ready: it is routed, and has been through all facility references; also read under RCU
 * @wants_typed: the trace wants a typed event of those so far, and so has a say on lanes
 * @rcu: frees it
 */
struct ltt_attachment {
	struct list_head process_node;
	struct list_head trace_node;
	struct ltt_process *process;
	struct ltt_trace *trace;
	struct ltt_facility_ref *done;
	bool routed;
	bool ready;
	bool wants_typed;
	struct rcu_head rcu;
};

static struct ltt_attachment *find(const struct ltt_process *process, const struct ltt_trace *trace)
{
	struct ltt_attachment *attachment;

	list_for_each_entry_rcu(attachment, &process->attachments, process_node,
				lockdep_is_held(&ltt_lock)) {
		if (attachment->trace == trace)
			return attachment;
	}
	return NULL;
}

bool ltt_attach_is_ready(const struct ltt_process *process, const struct ltt_trace *trace)
{
	const struct ltt_attachment *attachment = find(process, trace);

	/* Pairs with advance(): who sees this sees the routes. */
	return attachment && smp_load_acquire(&attachment->ready);
}

static struct ltt_attachment *create(struct ltt_process *process, struct ltt_trace *trace)
{
	struct ltt_attachment *attachment = kzalloc(sizeof(*attachment), LTT_GFP_MUST);

	attachment->process = process;
	attachment->trace = trace;
	list_add_tail(&attachment->trace_node, &trace->attachments);
	list_add_tail_rcu(&attachment->process_node, &process->attachments);
	return attachment;
}

static void destroy(struct ltt_attachment *attachment)
{
	list_del_rcu(&attachment->process_node);
	list_del(&attachment->trace_node);
	kfree_rcu(attachment, rcu);
}

/* Returns NULL if @process is not @chosen, and the trace has no other use for it. */
static struct ltt_attachment *obtain(struct ltt_process *process, struct ltt_trace *trace,
				     bool chosen)
{
	struct ltt_attachment *attachment = find(process, trace);

	if (!attachment && (chosen || ltt_scope_enables_everyone(&trace->scope)))
		attachment = create(process, trace);
	if (chosen && !attachment->routed) {
		attachment->routed = true;
		attachment->done = NULL;
		/* A grant of lanes would go on taking this trace for one that has no routes. */
		if (attachment->wants_typed)
			ltt_lane_revoke(process);
	}
	return attachment;
}

static struct ltt_facility_ref *last_ref(const struct ltt_process *process)
{
	if (list_empty(&process->facility_refs))
		return NULL;
	return list_last_entry(&process->facility_refs, struct ltt_facility_ref, process_node);
}

static bool is_behind(const struct ltt_attachment *attachment)
{
	return attachment->done != last_ref(attachment->process);
}

/*
 * Brings a batch of facility references up to date, or until one has needed the rules matched.
 * Returns false if there was none left.
 */
static bool advance(struct ltt_attachment *attachment)
{
	struct list_head *refs = &attachment->process->facility_refs;
	struct ltt_facility_ref *ref = list_prepare_entry(attachment->done, refs, process_node);
	struct ltt_trace *trace = attachment->trace;
	s64 serial = atomic64_read(&trace->subscriber.last_serial);
	unsigned int steps = 0;

	if (!is_behind(attachment))
		return false;

	do {
		struct ltt_subscription *subscription;

		ref = list_next_entry(ref, process_node);
		subscription = ltt_subscription_obtain(&trace->subscriber, ltt_facility_of(ref));
		if (subscription->wants_any) {
			/*
			 * Once is enough: any later grant counts on this trace, so routes to
			 * it can be added under that grant.
			 */
			if (ltt_facility_is_typed(subscription->facility) &&
			    !attachment->wants_typed) {
				ltt_lane_revoke(attachment->process);
				attachment->wants_typed = true;
			}
			if (attachment->routed)
				ltt_route_add(ref, subscription);
			ltt_route_update_bytes(ref);
		}
		attachment->done = ref;
	} while (is_behind(attachment) && ++steps < LTT_LOCK_BATCH &&
		 atomic64_read(&trace->subscriber.last_serial) == serial);

	if (!is_behind(attachment)) {
		list_move_tail(&attachment->trace_node, &trace->attachments);
		/* Pairs with ltt_attach_is_ready(). */
		smp_store_release(&attachment->ready, attachment->routed);
	}
	return true;
}

/* The trace has stopped running. */
static void detach(struct ltt_attachment *attachment)
{
	struct ltt_facility_ref *ref;

	if (attachment->wants_typed)
		ltt_lane_revoke(attachment->process);
	list_for_each_entry(ref, &attachment->process->facility_refs, process_node) {
		const struct ltt_subscription *subscription =
			ltt_subscription_find(&attachment->trace->subscriber, ltt_facility_of(ref));

		if (subscription && subscription->wants_any) {
			ltt_route_remove(ref, subscription);
			ltt_route_update_bytes(ref);
		}
	}
	destroy(attachment);
}

/* An address space does not know its tasks, so this asks each task for its own. */
static void choose_processes(const struct ltt_scope *scope)
{
	struct task_struct *leader, *task;
	struct ltt_process *process;
	unsigned int bucket;

	rcu_read_lock();
	/* One that is still being forked will be in the scope if its creator is. */
	hash_for_each(ltt_processes, bucket, process, node) {
		task = pid_task(process->creator, PIDTYPE_PID);
		process->chosen = task && ltt_scope_needs_route(scope, task);
		process->seen = false;
	}

	for_each_process_thread(leader, task) {
		bool is_new = READ_ONCE(task->__state) == TASK_NEW;
		struct mm_struct *mm = READ_ONCE(task->mm);

		/* Pairs with the lock in wake_up_new_task(), which follows the fork probe. */
		smp_rmb();
		process = task->flags & PF_KTHREAD ? NULL : ltt_process_find(mm);
		if (!process)
			continue;
		if (!is_new && !process->seen) {
			process->seen = true;
			process->chosen = false;
			put_pid(process->creator);
			process->creator = NULL;
		}
		/* After an exec, the task's rights say nothing about the mm that it had. */
		if (!process->chosen && ltt_scope_needs_route(scope, task))
			process->chosen = READ_ONCE(task->mm) == mm;
	}
	rcu_read_unlock();
}

/* Attaches a running trace to every process that it may want now, unless killed. */
void ltt_attach_trace(struct ltt_trace *trace)
{
	struct ltt_attachment *attachment;
	struct ltt_process *process;
	unsigned int bucket;

	lockdep_assert_held(&ltt_lock);
	choose_processes(&trace->scope);
	hash_for_each(ltt_processes, bucket, process, node) {
		attachment = obtain(process, trace, process->chosen);
		if (attachment && is_behind(attachment))
			list_move(&attachment->trace_node, &trace->attachments);
	}

	while (trace->running && !fatal_signal_pending(current) &&
	       !list_empty(&trace->attachments) &&
	       advance(list_first_entry(&trace->attachments, struct ltt_attachment, trace_node)))
		ltt_lock_relax();
}

void ltt_detach_trace(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	while (!list_empty(&trace->attachments)) {
		detach(list_first_entry(&trace->attachments, struct ltt_attachment, trace_node));
		ltt_lock_relax();
	}
}

static bool advance_current(u64 *trace_id)
{
	struct ltt_process *process = ltt_process_find(current->mm);
	struct ltt_trace *trace;

	if (!process)
		return false;

	list_for_each_entry(trace, &ltt_traces, node) {
		struct ltt_attachment *attachment;
		bool chosen;

		if (trace->id < *trace_id)
			continue;
		*trace_id = trace->id;

		rcu_read_lock();
		chosen = ltt_scope_needs_route(&trace->scope, current);
		rcu_read_unlock();
		attachment = obtain(process, trace, chosen);
		if (attachment && advance(attachment))
			return true;
	}
	return false;
}

/* Gives the caller's process all the routes that it needs, for all that it holds. */
void ltt_attach_current(void)
{
	u64 trace_id = 0;

	mutex_lock(&ltt_lock);
	while (advance_current(&trace_id))
		ltt_lock_relax();
	mutex_unlock(&ltt_lock);
}

static bool offer_to_next_process_scope(struct ltt_process *process, u64 *trace_id)
{
	struct ltt_trace *trace;

	list_for_each_entry(trace, &ltt_traces, node) {
		if (trace->id > *trace_id && trace->scope.type == LTT_SCOPE_PROCESS) {
			*trace_id = trace->id;
			choose_processes(&trace->scope);
			obtain(process, trace, process->chosen);
			return true;
		}
	}
	return false;
}

/*
 * With CLONE_VM, the caller's new @process may also be that of a task in a process scope
 * which the caller is not in. The write side of mmap_lock is held.
 */
void ltt_attach_sharers(struct ltt_process *process)
{
	u64 trace_id = 0;

	if (!ltt_current_shares_mm())
		return;

	mutex_lock(&ltt_lock);
	while (offer_to_next_process_scope(process, &trace_id))
		ltt_lock_relax();
	mutex_unlock(&ltt_lock);
}

static bool settle_one(struct ltt_process *process)
{
	struct ltt_attachment *attachment;

	list_for_each_entry(attachment, &process->attachments, process_node) {
		if (!attachment->trace->running) {
			detach(attachment);
			return true;
		}
		if (advance(attachment))
			return true;
	}
	return false;
}

/*
 * Does what starting and stopping traces have yet to do for @process, which the caller
 * keeps alive. If children inherited that work, forking could prolong it without end.
 */
void ltt_attach_settle(struct ltt_process *process)
{
	lockdep_assert_held(&ltt_lock);
	while (settle_one(process))
		ltt_lock_relax();
}

/* @parent is settled, and @child has the same facility references. */
void ltt_attach_inherit(struct ltt_process *child, const struct ltt_process *parent)
{
	const struct ltt_attachment *attachment;
	const struct ltt_facility_ref *original;
	struct ltt_facility_ref *ref;

	lockdep_assert_held(&ltt_lock);
	if (list_empty(&parent->attachments))
		return;

	list_for_each_entry(attachment, &parent->attachments, process_node) {
		struct ltt_attachment *copy = create(child, attachment->trace);

		copy->done = last_ref(child);
		copy->routed = attachment->routed;
		copy->ready = attachment->ready;
		copy->wants_typed = attachment->wants_typed;
	}

	original = list_first_entry(&parent->facility_refs, struct ltt_facility_ref, process_node);
	list_for_each_entry(ref, &child->facility_refs, process_node) {
		ltt_route_share(ref, original);
		ltt_route_update_bytes(ref);
		original = list_next_entry(original, process_node);
	}
}

/* Is a trace still getting its routes? A lane would take them to be complete. */
bool ltt_attach_is_under_way(const struct ltt_process *process)
{
	const struct ltt_attachment *attachment;

	lockdep_assert_held(&ltt_lock);
	list_for_each_entry(attachment, &process->attachments, process_node) {
		if (attachment->wants_typed && attachment->routed && !attachment->ready)
			return true;
	}
	return false;
}

/* Lists the traces that @process's lanes would serve. Returns false if it may have none. */
bool ltt_attach_list_lane_traces(struct ltt_process *process)
{
	struct ltt_lanes *lanes = &process->lanes;
	const struct ltt_attachment *attachment;

	lockdep_assert_held(&ltt_lock);
	lanes->num_traces = 0;
	lanes->routed = 0;
	list_for_each_entry(attachment, &process->attachments, process_node) {
		if (!attachment->wants_typed)
			continue;
		if (!attachment->trace->allows_lanes || lanes->num_traces == LTT_LANE_TRACES)
			return false;
		if (attachment->routed)
			lanes->routed |= BIT(lanes->num_traces);
		lanes->traces[lanes->num_traces++] = attachment->trace;
	}
	return lanes->routed;
}

void ltt_detach_process(struct ltt_process *process)
{
	struct ltt_attachment *attachment, *next;
	struct ltt_facility_ref *ref;

	lockdep_assert_held(&ltt_lock);
	ltt_lane_release(process);
	list_for_each_entry_safe(attachment, next, &process->attachments, process_node)
		destroy(attachment);
	list_for_each_entry(ref, &process->facility_refs, process_node)
		ltt_route_remove_all(ref);
}
