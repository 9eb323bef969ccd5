// SPDX-License-Identifier: GPL-2.0
/*
 * The link between a trace and a facility. It keeps the facility's definition for
 * readers after the last holder has gone, but no longer than they can need it, or
 * a flight recorder would grow without end.
 */
#include <linux/bitmap.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "account.h"
#include "facility.h"
#include "lock.h"
#include "rules.h"
#include "selection.h"
#include "trace.h"

struct ltt_selection *ltt_selection_find(const struct ltt_trace *trace,
					 const struct ltt_facility *facility)
{
	struct ltt_selection *selection;

	lockdep_assert_held(&ltt_lock);
	list_for_each_entry(selection, &facility->selections, facility_node) {
		if (selection->trace == trace)
			return selection;
	}
	return NULL;
}

/* Finds or makes the selection, for a facility that some process holds. */
struct ltt_selection *ltt_selection_obtain(struct ltt_trace *trace, struct ltt_facility *facility)
{
	struct ltt_selection *selection = ltt_selection_find(trace, facility);
	u32 num_events = facility->def->num_events;
	struct ltt_cursor *cursor;
	size_t marks_at;

	if (selection)
		return selection;

	marks_at =
		ALIGN(struct_size(selection, wanted, BITS_TO_LONGS(num_events)), SMP_CACHE_BYTES);
	selection = kvzalloc(marks_at + nr_cpu_ids * sizeof(u64), LTT_GFP_MUST);
	if (!trace->scope.owner.privileged)
		selection->claim = ltt_facility_keep(facility, trace->account);
	selection->trace = trace;
	selection->facility = facility;
	selection->marks = (u64 *)((u8 *)selection + marks_at);
	trace->rules_matched |= ltt_rules_apply(trace->rules, facility, selection->wanted);
	selection->wants_any = !bitmap_empty(selection->wanted, num_events);
	selection->serial = atomic64_inc_return(&trace->last_serial);

	list_add(&selection->facility_node, &facility->selections);
	list_add_tail(&selection->trace_node, &trace->selections);
	list_for_each_entry(cursor, &trace->cursors, node) {
		if (!cursor->next)
			cursor->next = selection;
	}
	return selection;
}

static void step(struct ltt_cursor *cursor)
{
	if (list_is_last(&cursor->next->trace_node, &cursor->trace->selections))
		cursor->next = NULL;
	else
		cursor->next = list_next_entry(cursor->next, trace_node);
}

/* No route leads to @selection. The caller has a reference on its facility. */
static void forget(struct ltt_selection *selection)
{
	struct ltt_cursor *cursor;

	list_for_each_entry(cursor, &selection->trace->cursors, node) {
		if (cursor->next == selection)
			step(cursor);
	}
	list_del(&selection->trace_node);
	list_del(&selection->facility_node);
	if (selection->claim)
		ltt_claim_put(selection->claim);
	kvfree_rcu(selection, rcu);
}

/*
 * What a privileged trace keeps, its last holder goes on paying for. Otherwise any user
 * could use up the reserve, with a flight recorder's help.
 */
static void excuse_last_holder(struct ltt_facility *facility)
{
	struct ltt_claim *claim = facility->last_claim;
	const struct ltt_selection *selection;

	if (!claim)
		return;
	list_for_each_entry(selection, &facility->selections, facility_node) {
		if (!selection->claim)
			return;
	}
	facility->last_claim = NULL;
	ltt_claim_put(claim);
}

/* A reader calls this before it consumes a packet. */
void ltt_selection_lend(struct ltt_trace *trace, enum ltt_audience audience)
{
	s64 serial = atomic64_read(&trace->last_serial);
	s64 lent = atomic64_read(&trace->lent_serial[audience]);

	while (lent < serial && !atomic64_try_cmpxchg(&trace->lent_serial[audience], &lent, serial))
		;
}

/* Could a reader meet an event of this facility, and lack its definition? */
static bool is_needed(const struct ltt_selection *selection)
{
	struct ltt_trace *trace = selection->trace;
	const struct ltt_cursor *cursor;
	bool written = false;
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		if (ltt_ring_has_marked(ltt_channel_ring(&trace->channel, cpu), selection->marks))
			return true;
		written |= !!selection->marks[cpu];
	}
	if (!written)
		return false;

	/* Readers set these before a packet leaves its ring, whose lock we have just had. */
	if (atomic_read_acquire(&trace->copies) ||
	    selection->serial <= atomic64_read(&trace->lent_serial[LTT_BY_DESCRIPTOR]) ||
	    selection->serial <= atomic64_read(&trace->lent_serial[LTT_BY_DEBUGFS]))
		return true;

	list_for_each_entry(cursor, &trace->cursors, node) {
		if (cursor->next && cursor->next->serial <= selection->serial)
			return true;
	}
	return false;
}

/* Frees @facility if no process holds it and no trace needs it. */
void ltt_selection_prune_facility(struct ltt_facility *facility)
{
	struct ltt_selection *selection, *next;

	lockdep_assert_held(&ltt_lock);
	if (facility->num_holdings)
		return;

	ltt_facility_get(facility);
	list_for_each_entry_safe(selection, next, &facility->selections, facility_node) {
		if (!is_needed(selection))
			forget(selection);
	}
	excuse_last_holder(facility);
	ltt_facility_put(facility);
}

/*
 * Nothing tells us when a facility's last packet is overwritten, so this looks when
 * it matters. A NULL @account stands for all. It lets go of ltt_lock now and then.
 */
void ltt_selection_prune_account(const struct ltt_account *account)
{
	struct ltt_facility *facility;
	/* Or another user could keep us here, by registering. */
	u32 last = ltt_account_last_id();
	u32 id = 0;

	while (id < last && !fatal_signal_pending(current) &&
	       (facility = ltt_facility_from_id(id + 1))) {
		id = facility->def->fac_id;
		if (!account || ltt_facility_claim_of(facility, account))
			ltt_selection_prune_facility(facility);
		ltt_lock_relax();
	}
}

static void forget_those(struct ltt_trace *trace, bool all)
{
	struct ltt_selection *selection, *next;

	lockdep_assert_held(&ltt_lock);
	list_for_each_entry_safe(selection, next, &trace->selections, trace_node) {
		struct ltt_facility *facility = selection->facility;

		if (all || (!facility->num_holdings && !is_needed(selection))) {
			ltt_facility_get(facility);
			forget(selection);
			excuse_last_holder(facility);
			ltt_facility_put(facility);
		}
	}
}

void ltt_selection_forget_all(struct ltt_trace *trace)
{
	forget_those(trace, true);
}

int ltt_cursor_open(struct ltt_cursor *cursor, struct ltt_trace *trace, enum ltt_audience audience)
{
	const struct list_head *other;
	unsigned int count = 0;

	lockdep_assert_held(&ltt_lock);
	list_for_each(other, &trace->cursors) {
		if (++count == LTT_TRACE_CATALOGS)
			return -EBUSY;
	}

	cursor->trace = trace;
	cursor->audience = audience;
	cursor->next =
		list_first_entry_or_null(&trace->selections, struct ltt_selection, trace_node);
	list_add(&cursor->node, &trace->cursors);
	return 0;
}

void ltt_cursor_close(struct ltt_cursor *cursor)
{
	lockdep_assert_held(&ltt_lock);
	list_del(&cursor->node);
}

/* Returns a reference to the next facility that the trace wants, or NULL at the end. */
struct ltt_facility *ltt_cursor_next(struct ltt_cursor *cursor)
{
	lockdep_assert_held(&ltt_lock);
	while (cursor->next) {
		struct ltt_selection *selection = cursor->next;

		step(cursor);
		if (selection->wants_any)
			return ltt_facility_get(selection->facility);
	}

	/* This reader has all that the packets consumed so far can need. */
	atomic64_set(&cursor->trace->lent_serial[cursor->audience], 0);
	forget_those(cursor->trace, false);
	return NULL;
}
