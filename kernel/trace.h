/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_TRACE_H
#define _LTT_TRACE_H

#include <linux/mutex.h>
#include <linux/refcount.h>
#include <linux/workqueue.h>

#include "channel.h"
#include "scope.h"
#include "subscription.h"

struct ltt_account;
struct ltt_rules;

/**
 * struct ltt_trace - a scope, rules, and the rings that take the events
 * @scope: constant
 * @channel: has locks of its own
 * @rules: constant
 * @level: constant
 * @id: constant once it runs
 * @account: pays for it; constant
 * @header: for readers; constant, and has the name
 * @refs: one while it runs, and one for each open file and waiting writer
 * @node: in ltt_traces while it runs; under ltt_lock and RCU
 * @running: written under both @stop_lock and ltt_lock
 * @rules_matched: under ltt_lock
 * @subscriptions: the facilities that it has met, oldest first; under ltt_lock
 * @attachments: the processes that it may want; under ltt_lock
 * @last_serial: that of the newest subscription; written under ltt_lock
 * @cursors: readers of @subscriptions; under ltt_lock
 * @lent_serial: per audience: @last_serial when it last consumed a packet, or 0 if it
 *	has read the definitions since. Older subscriptions may be needed for that packet.
 * @copies: readers that have packets which the rings may have dropped
 * @rescan: looks for processes that have become the owner's to trace
 * @stop_lock: lets one caller stop it, and makes others wait; outside ltt_lock
 * @dir: its debugfs folder, if any; under @stop_lock
 * @pins_module: while it runs; under @stop_lock
 */
struct ltt_trace {
	struct ltt_scope scope;
	struct ltt_channel channel;
	struct ltt_rules *rules;
	enum ltt_level level;
	u64 id;
	struct ltt_account *account;
	struct ltt_trace_header header;
	refcount_t refs;
	struct list_head node;
	bool running;
	u64 rules_matched;
	struct list_head subscriptions;
	struct list_head attachments;
	atomic64_t last_serial;
	struct list_head cursors;
	atomic64_t lent_serial[LTT_AUDIENCES];
	atomic_t copies;
	struct delayed_work rescan;
	struct mutex stop_lock;
	struct dentry *dir;
	bool pins_module;
};

/* The running traces, in order of id. */
extern struct list_head ltt_traces;

static inline struct ltt_trace *ltt_trace_of_ring(const struct ltt_ring *ring)
{
	return container_of(ring->channel, struct ltt_trace, channel);
}

static inline bool ltt_trace_is_named(const struct ltt_trace *trace)
{
	return trace->header.name[0];
}

static inline kuid_t ltt_trace_uid(const struct ltt_trace *trace)
{
	return trace->scope.owner.cred->euid;
}

/* Traces get an event in this order. Those that may make its writer wait come last. */
static inline u64 ltt_trace_rank(const struct ltt_trace *trace)
{
	return trace->channel.mode == LTT_MODE_BLOCK ? trace->id : 0;
}

static inline struct ltt_trace *ltt_trace_get(struct ltt_trace *trace)
{
	refcount_inc(&trace->refs);
	return trace;
}

struct ltt_trace *ltt_trace_create(const struct ltt_start_args *args, const char *rules,
				   bool privileged);
void ltt_trace_put(struct ltt_trace *trace);
void ltt_trace_status(struct ltt_trace *trace, struct ltt_status *status);

#endif /* _LTT_TRACE_H */
