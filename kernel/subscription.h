/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SUBSCRIPTION_H
#define _LTT_SUBSCRIPTION_H

#include <linux/list.h>
#include <linux/rcupdate.h>

struct ltt_account;
struct ltt_claim;
struct ltt_facility;
struct ltt_trace;

/**
 * struct ltt_subscription - what one trace wants of one facility
 * @facility: stays published for as long as this exists
 * @claim: by which an unprivileged trace pays for that; otherwise NULL
 * @facility_node: in @facility->subscriptions
 * @trace_node: in @trace->subscriptions
 * @serial: counts the trace's subscriptions from 1
 * @wants_any: @wanted is not empty
 * @rcu: writers reach it through routes
 * @trace: whose it is
 * @marks: see ltt_ring_write(); each is protected by that CPU's ring
 * @wanted: a bit per event
 *
 * The lists are protected by ltt_lock, and the rest is constant.
 */
struct ltt_subscription {
	struct ltt_facility *facility;
	struct ltt_claim *claim;
	struct list_head facility_node;
	struct list_head trace_node;
	u64 serial;
	bool wants_any;
	struct rcu_head rcu;
	struct ltt_trace *trace;
	u64 *marks;
	unsigned long wanted[];
};

/* Readers of one kind do not speak for the other when they have read the definitions. */
enum ltt_audience {
	LTT_BY_DESCRIPTOR,
	LTT_BY_DEBUGFS,
	LTT_AUDIENCES
};

/**
 * struct ltt_cursor - a reader's place among a trace's subscriptions; under ltt_lock
 * @node: in @trace->cursors
 * @trace: whose subscriptions
 * @audience: whose packets it describes
 * @next: the first that it has not had, or NULL if it has had them all
 */
struct ltt_cursor {
	struct list_head node;
	struct ltt_trace *trace;
	enum ltt_audience audience;
	struct ltt_subscription *next;
};

void ltt_subscription_lend(struct ltt_trace *trace, enum ltt_audience audience);

/* All of these need ltt_lock. */
struct ltt_subscription *ltt_subscription_find(const struct ltt_trace *trace,
					       const struct ltt_facility *facility);
struct ltt_subscription *ltt_subscription_obtain(struct ltt_trace *trace,
						 struct ltt_facility *facility);
void ltt_subscription_prune_facility(struct ltt_facility *facility);
void ltt_subscription_prune_account(const struct ltt_account *account);
void ltt_subscription_forget_all(struct ltt_trace *trace);

int ltt_cursor_open(struct ltt_cursor *cursor, struct ltt_trace *trace, enum ltt_audience audience);
void ltt_cursor_close(struct ltt_cursor *cursor);
struct ltt_facility *ltt_cursor_next(struct ltt_cursor *cursor);

#endif /* _LTT_SUBSCRIPTION_H */
