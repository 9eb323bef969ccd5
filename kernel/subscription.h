/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SUBSCRIPTION_H
#define _LTT_SUBSCRIPTION_H

#include <linux/atomic.h>
#include <linux/list.h>
#include <linux/rcupdate.h>

#include "rules.h"

struct ltt_account;
struct ltt_channel;
struct ltt_claim;

/* Readers of one kind do not speak for the other when they have read the definitions. */
enum ltt_audience {
	LTT_BY_DESCRIPTOR,
	LTT_BY_DEBUGFS,
	LTT_AUDIENCES
};

/**
 * struct ltt_subscriber - the part of a trace that knows which facilities it has met
 * @channel: where their events go; constant
 * @rules: which events it wants; changed under both ltt_lock and the trace's stop_lock
 * @generation: counts those changes, from 1; likewise
 * @unfinished: the subscription that the rules are being matched for, or NULL; under ltt_lock
 * @matching: how far that has come; likewise
 * @account: pays for the facilities that it keeps, or NULL if it is privileged; constant
 * @rules_matched: a bit for each rule that has matched an event; under ltt_lock
 * @subscriptions: oldest first; under ltt_lock
 * @unheld: those of them that were kept when their facility's last holder went; likewise
 * @last_serial: that of the newest subscription; written under ltt_lock
 * @cursors: readers of @subscriptions; under ltt_lock
 * @lent_serial: per audience: @last_serial when it last consumed a packet, or 0 if it
 *	has read the definitions since. Older subscriptions may be needed for that packet.
 * @copies: readers that have packets which the rings may have dropped
 */
struct ltt_subscriber {
	struct ltt_channel *channel;
	struct ltt_rules *rules;
	u64 generation;
	struct ltt_subscription *unfinished;
	struct ltt_matching matching;
	struct ltt_account *account;
	u64 rules_matched;
	struct list_head subscriptions;
	struct list_head unheld;
	atomic64_t last_serial;
	struct list_head cursors;
	atomic64_t lent_serial[LTT_AUDIENCES];
	atomic_t copies;
};

/**
 * struct ltt_subscription - what one trace wants of one facility
 * @facility: stays published for as long as this exists
 * @claim: by which an unprivileged trace pays for that; otherwise NULL
 * @facility_node: in @facility->subscriptions
 * @subscriber_node: in @subscriber->subscriptions
 * @unheld_node: in @subscriber->unheld, or empty
 * @serial: rises along @subscriber->subscriptions, from 1
 * @generation: that of the rules which @wanted stands for, or 0
 * @wants_any: @wanted was not empty when it was last current
 * @ever_wanted: that has ever been so: there may be routes, and readers need its facility
 * @rcu: writers reach it through routes
 * @subscriber: whose it is
 * @marks: see ltt_ring_write(); each is protected by that CPU's ring
 * @wanted: a bit per event
 *
 * The pointers are constant. The rest is protected by ltt_lock, but writers read @wanted.
 */
struct ltt_subscription {
	struct ltt_facility *facility;
	struct ltt_claim *claim;
	struct list_head facility_node;
	struct list_head subscriber_node;
	struct list_head unheld_node;
	u64 serial;
	u64 generation;
	bool wants_any;
	bool ever_wanted;
	struct rcu_head rcu;
	struct ltt_subscriber *subscriber;
	u64 *marks;
	unsigned long wanted[];
};

/**
 * struct ltt_cursor - a reader's place among a trace's subscriptions; under ltt_lock
 * @node: in @subscriber->cursors
 * @subscriber: whose subscriptions
 * @audience: whose packets it describes
 * @next: the first that it has not had, or NULL if it has had them all
 */
struct ltt_cursor {
	struct list_head node;
	struct ltt_subscriber *subscriber;
	enum ltt_audience audience;
	struct ltt_subscription *next;
};

static inline bool ltt_subscription_is_current(const struct ltt_subscription *subscription)
{
	return subscription->generation == subscription->subscriber->generation;
}

void ltt_subscriber_init(struct ltt_subscriber *subscriber, struct ltt_channel *channel,
			 struct ltt_rules *rules, struct ltt_account *account);
void ltt_subscriber_lend(struct ltt_subscriber *subscriber, enum ltt_audience audience);

/* All of these need ltt_lock. */
struct ltt_subscription *ltt_subscription_find(const struct ltt_subscriber *subscriber,
					       const struct ltt_facility *facility);
struct ltt_subscription *ltt_subscription_obtain(struct ltt_subscriber *subscriber,
						 struct ltt_facility *facility);
bool ltt_subscription_match(struct ltt_subscription *subscription);
void ltt_subscriber_set_rules(struct ltt_subscriber *subscriber, struct ltt_rules *rules,
			      u64 matched);
void ltt_subscription_prune_facility(struct ltt_facility *facility);
void ltt_subscription_prune_account(struct ltt_account *account);
void ltt_subscription_prune_all(void);
void ltt_subscriber_destroy(struct ltt_subscriber *subscriber);

int ltt_cursor_open(struct ltt_cursor *cursor, struct ltt_subscriber *subscriber,
		    enum ltt_audience audience);
void ltt_cursor_close(struct ltt_cursor *cursor);
struct ltt_facility *ltt_cursor_next(struct ltt_cursor *cursor);

#endif /* _LTT_SUBSCRIPTION_H */
