/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_TRACE_H
#define _LTT_TRACE_H

#include <linux/mutex.h>
#include <linux/refcount.h>
#include <linux/workqueue.h>

#include "channel.h"
#include "sched_filter.h"
#include "scope.h"
#include "subscription.h"

struct ltt_account;

/**
 * struct ltt_trace - a scope, rules, and the rings that take the events
 * @scope: constant
 * @sched: which of the scheduler's events it gets
 * @channel: has locks of its own
 * @allows_lanes: constant
 * @id: constant once it runs
 * @account: pays for it; constant
 * @cost: in bytes; constant
 * @header: for readers; constant, and has the name
 * @jump: the wall clock's latest; under ltt_lock
 * @clock_checked: when @jump was last brought up to date; under ltt_lock
 * @refs: one while it runs, and one for each open file and waiting writer
 * @node: in ltt_traces while it runs; under ltt_lock and RCU
 * @running: written under both @stop_lock and ltt_lock
 * @subscriber: its rules, which it owns, and the facilities that it has met
 * @attachments: the processes that it may want; under ltt_lock
 * @rescan: looks for processes that have become the owner's to trace
 * @stop_lock: lets one caller stop it or set its rules, and makes others wait; outside ltt_lock
 * @dir: its debugfs folder, if any; under @stop_lock
 * @pins_module: while it runs; under @stop_lock
 */
struct ltt_trace {
	struct ltt_scope scope;
	struct ltt_sched_filter sched;
	struct ltt_channel channel;
	bool allows_lanes;
	u64 id;
	struct ltt_account *account;
	u64 cost;
	struct ltt_trace_header header;
	struct ltt_clock_args jump;
	u64 clock_checked;
	refcount_t refs;
	struct list_head node;
	bool running;
	struct ltt_subscriber subscriber;
	struct list_head attachments;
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

static inline struct ltt_trace *ltt_trace_of(struct ltt_subscriber *subscriber)
{
	return container_of(subscriber, struct ltt_trace, subscriber);
}

static inline bool ltt_trace_is_named(const struct ltt_trace *trace)
{
	return trace->header.name[0];
}

static inline bool ltt_trace_has_sched(const struct ltt_trace *trace)
{
	return IS_ENABLED(CONFIG_TRACEPOINTS) && trace->sched.facility;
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

struct ltt_trace *ltt_trace_create(const struct ltt_start_args *args,
				   const struct ltt_scope_request *scope);
void ltt_trace_put(struct ltt_trace *trace);
void ltt_trace_status(struct ltt_trace *trace, struct ltt_status_ext *ext);
void ltt_trace_check_clock(struct ltt_trace *trace, struct ltt_clock_args *jump);

#endif /* _LTT_TRACE_H */
