// SPDX-License-Identifier: GPL-2.0
/*
 * Which processes a trace may want. It is attached to those that are there when it
 * starts and to those that register later, and a child inherits the attachments.
 *
 * Bringing a process's routes up to date can be much work, since rules must be matched
 * against each facility. So an attachment remembers how far it has come, and anybody
 * can do the next step, with ltt_lock released in between.
 */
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
 * @trace_node: in @trace->attachments, where those that somebody waits for come first
 * @process: constant
 * @trace: constant
 * @done: the last facility reference that is up to date, or NULL
 * @routed: if not, it only sets enable bytes; see ltt_scope_enables_everyone()
 * @ready: it is routed, and has been through all facility references; also read under RCU
 * @leaving: the trace has stopped, and @done counts the references that it has left
 * @due: the fork that is under way must finish its work; see ltt_attach_settle()
 * @wants_typed: the trace wants a typed event of those so far, and so has a say on lanes
 * @still_wants_typed: its latest rules have been found to, as well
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
	bool leaving;
	bool due;
	bool wants_typed;
	bool still_wants_typed;
	struct rcu_head rcu;
};

/* The trace whose processes are being looked for, or NULL; under ltt_lock */
static struct ltt_trace *offered_at_fork;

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

static struct ltt_facility_ref *next_ref(const struct ltt_attachment *attachment)
{
	struct list_head *refs = &attachment->process->facility_refs;

	return list_next_entry(list_prepare_entry(attachment->done, refs, process_node),
			       process_node);
}

/* How much of LTT_LOCK_BATCH it takes to change a reference's routes and enable bytes */
static unsigned int steps_for(const struct ltt_facility_ref *ref)
{
	return 1 + ref->num_events / LTT_LOCK_STEP_EVENTS;
}

static void set_wants_typed(struct ltt_attachment *attachment, bool wants)
{
	/*
	 * Only a change ends a grant of lanes. Any later grant counts on this trace, so routes to
	 * it can be added under that grant.
	 */
	if (attachment->wants_typed != wants)
		ltt_lane_revoke(attachment->process);
	attachment->wants_typed = wants;
	attachment->still_wants_typed = wants;
}

static void serve(struct ltt_attachment *attachment, struct ltt_facility_ref *ref,
		  struct ltt_subscription *subscription)
{
	if (ltt_facility_is_typed(subscription->facility))
		set_wants_typed(attachment, true);
	if (attachment->routed)
		ltt_route_add(ref, subscription);
	ltt_route_update_bytes(ref);
}

static void withdraw(struct ltt_facility_ref *ref, const struct ltt_subscription *subscription)
{
	if (!subscription || !subscription->ever_wanted)
		return;
	ltt_route_remove(ref, subscription);
	ltt_route_update_bytes(ref);
}

/*
 * Brings a batch of facility references up to date, or until one has needed the rules matched.
 * Returns false if there was none left.
 */
static bool advance(struct ltt_attachment *attachment)
{
	struct ltt_trace *trace = attachment->trace;
	unsigned int steps = 0;

	if (!is_behind(attachment))
		return false;

	while (steps < LTT_LOCK_BATCH && is_behind(attachment)) {
		struct ltt_facility_ref *ref = next_ref(attachment);
		struct ltt_subscription *subscription =
			ltt_subscription_obtain(&trace->subscriber, ltt_facility_of(ref));

		if (!ltt_subscription_is_current(subscription)) {
			if (!ltt_subscription_match(subscription))
				break;
			steps = LTT_LOCK_BATCH;
		}
		if (subscription->wants_any)
			serve(attachment, ref, subscription);
		else
			withdraw(ref, subscription);
		attachment->done = ref;
		steps += steps_for(ref);
	}

	if (!is_behind(attachment)) {
		set_wants_typed(attachment, attachment->still_wants_typed);
		list_move_tail(&attachment->trace_node, &trace->attachments);
		/* Pairs with ltt_attach_is_ready(). */
		smp_store_release(&attachment->ready, attachment->routed);
	}
	return true;
}

/* Takes a stopped trace off a batch of facility references. After the last, the attachment goes. */
static void retreat(struct ltt_attachment *attachment)
{
	const struct ltt_subscriber *subscriber = &attachment->trace->subscriber;
	unsigned int steps = 0;

	/* Each time, since the process may have got its lanes back in between. */
	if (attachment->wants_typed)
		ltt_lane_revoke(attachment->process);
	if (!attachment->leaving) {
		attachment->leaving = true;
		attachment->done = NULL;
	}

	while (steps < LTT_LOCK_BATCH && is_behind(attachment)) {
		struct ltt_facility_ref *ref = next_ref(attachment);

		withdraw(ref, ltt_subscription_find(subscriber, ltt_facility_of(ref)));
		attachment->done = ref;
		steps += steps_for(ref);
	}
	if (!is_behind(attachment))
		destroy(attachment);
}

/* Has ltt_attach_advance() see to it. */
static void queue(struct ltt_attachment *attachment)
{
	if (is_behind(attachment))
		list_move(&attachment->trace_node, &attachment->trace->attachments);
}

/* @chosen says that the trace's scope has a task of @process. */
void ltt_attach_offer(struct ltt_process *process, struct ltt_trace *trace, bool chosen)
{
	struct ltt_attachment *attachment;

	lockdep_assert_held(&ltt_lock);
	attachment = trace->running ? obtain(process, trace, chosen) : NULL;
	if (attachment)
		queue(attachment);
}

static struct ltt_attachment *obtain_for_current(struct ltt_process *process,
						 struct ltt_trace *trace)
{
	bool chosen;

	rcu_read_lock();
	chosen = ltt_scope_needs_route(&trace->scope, current);
	rcu_read_unlock();
	return obtain(process, trace, chosen);
}

/* Until this is called with NULL, a process that forks first attaches itself to @trace. */
void ltt_attach_offer_at_fork(struct ltt_trace *trace)
{
	mutex_lock(&ltt_lock);
	offered_at_fork = trace;
	mutex_unlock(&ltt_lock);
}

/* Does a step for the processes that were offered. Returns false if there was none left. */
bool ltt_attach_advance(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	return trace->running && !list_empty(&trace->attachments) &&
	       advance(list_first_entry(&trace->attachments, struct ltt_attachment, trace_node));
}

/* Brings a running trace's new rules to all its processes. */
void ltt_attach_again(struct ltt_trace *trace)
{
	struct ltt_attachment *attachment, *next;

	lockdep_assert_held(&ltt_lock);
	list_for_each_entry_safe(attachment, next, &trace->attachments, trace_node) {
		attachment->done = NULL;
		attachment->due = false;
		attachment->still_wants_typed = false;
		queue(attachment);
	}
	while (ltt_attach_advance(trace))
		ltt_lock_relax();
}

void ltt_detach_trace(struct ltt_trace *trace)
{
	lockdep_assert_held(&ltt_lock);
	while (!list_empty(&trace->attachments)) {
		retreat(list_first_entry(&trace->attachments, struct ltt_attachment, trace_node));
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

		if (trace->id < *trace_id)
			continue;
		*trace_id = trace->id;
		attachment = obtain_for_current(process, trace);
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

static bool settle_one(struct ltt_process *process)
{
	struct ltt_attachment *attachment;

	list_for_each_entry(attachment, &process->attachments, process_node) {
		if (!attachment->due)
			continue;
		if (!attachment->trace->running) {
			retreat(attachment);
			return true;
		}
		if (advance(attachment))
			return true;
	}
	return false;
}

/*
 * Does what starting, changing and stopping traces have yet to do for @process, which the
 * caller is forking. If children inherited all that work, forking could prolong it without end.
 * Work that comes up meanwhile is inherited, or traces could prolong the fork without end.
 */
void ltt_attach_settle(struct ltt_process *process)
{
	struct ltt_attachment *attachment;

	lockdep_assert_held(&ltt_lock);
	list_for_each_entry(attachment, &process->attachments, process_node)
		attachment->due = true;
	while (settle_one(process))
		ltt_lock_relax();

	if (offered_at_fork && offered_at_fork->running) {
		attachment = obtain_for_current(process, offered_at_fork);
		if (attachment)
			queue(attachment);
	}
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

		copy->done = is_behind(attachment) ? NULL : last_ref(child);
		copy->routed = attachment->routed;
		copy->ready = attachment->ready;
		copy->wants_typed = attachment->wants_typed;
		copy->still_wants_typed = attachment->still_wants_typed;
		queue(copy);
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
