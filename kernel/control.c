// SPDX-License-Identifier: GPL-2.0
/* Starting, changing, finding and stopping traces. */
#include <linux/rculist.h>
#include <linux/sched/signal.h>

#include "attach.h"
#include "control.h"
#include "lane.h"
#include "lock.h"
#include "sched_events.h"
#include "scope_entry.h"
#include "switch_probe.h"
#include "task_walk.h"
#include "trace.h"

/* Under ltt_lock */
static u64 last_id;

static struct ltt_trace *find_by_name(const char *name, kuid_t uid)
{
	struct ltt_trace *trace;

	list_for_each_entry(trace, &ltt_traces, node) {
		if (uid_eq(ltt_trace_uid(trace), uid) && !strcmp(trace->header.name, name))
			return trace;
	}
	return NULL;
}

static int publish(struct ltt_trace *trace, const struct ltt_scope *model)
{
	lockdep_assert_held(&ltt_lock);
	/* A stopped trace no longer follows forks, so what was copied from it may be stale. */
	if (model && !container_of(model, struct ltt_trace, scope)->running)
		return -ESRCH;
	if (ltt_trace_is_named(trace) && find_by_name(trace->header.name, ltt_trace_uid(trace)))
		return -EEXIST;

	trace->id = ++last_id;
	trace->running = true;
	/* The scheduler's events begin before the programs' and end after them, to cover each span. */
	if (ltt_trace_has_sched(trace))
		list_add_tail_rcu(&trace->sched.node, &ltt_sched_traces);
	list_add_tail_rcu(&ltt_trace_get(trace)->node, &ltt_traces);
	ltt_scope_entry_add_trace(trace);
	return 0;
}

static int run(struct ltt_trace *trace, const struct ltt_scope *model)
{
	int err;

	ltt_scope_open(&trace->scope, model);
	mutex_lock(&ltt_lock);
	err = publish(trace, model);
	mutex_unlock(&ltt_lock);
	if (err) {
		ltt_scope_close(&trace->scope);
		synchronize_rcu();
		return err;
	}

	ltt_task_walk_attach(trace);
	return fatal_signal_pending(current) ? -EINTR : 0;
}

/*
 * Returns a reference to a running trace, with its stop_lock held: others can find
 * the trace, but cannot stop it before the caller has finished setting it up.
 */
struct ltt_trace *ltt_control_start(const struct ltt_start_args *args,
				    const struct ltt_scope_request *scope)
{
	struct ltt_trace *trace = ltt_trace_create(args, scope);
	int err;

	if (IS_ERR(trace))
		return trace;

	err = ltt_switch_probe_get(trace);
	if (err)
		goto err_put;

	mutex_lock(&trace->stop_lock);
	err = run(trace, scope->model);
	if (!err)
		return trace;

	if (trace->running)
		ltt_control_stop(trace);
	else
		ltt_switch_probe_put(trace);
	mutex_unlock(&trace->stop_lock);
err_put:
	ltt_trace_put(trace);
	return ERR_PTR(err);
}

/* Returns the old rules, which nothing uses any more. */
static struct ltt_rules *exchange_rules(struct ltt_trace *trace, struct ltt_rules *rules,
					u64 matched)
{
	struct ltt_rules *old = trace->subscriber.rules;

	lockdep_assert_held(&trace->stop_lock);
	/* A lane's events meet the rules only when they are collected. */
	ltt_lane_collect_channel(&trace->channel, false);

	mutex_lock(&ltt_lock);
	ltt_subscriber_set_rules(&trace->subscriber, rules, matched);
	ltt_attach_again(trace);
	mutex_unlock(&ltt_lock);
	return old;
}

static bool caller_may_see(const struct ltt_trace *trace)
{
	struct ltt_owner caller;
	bool allowed;

	ltt_owner_init(&caller, ltt_caller_is_privileged());
	allowed = ltt_owner_may_see(&caller, &trace->scope.owner);
	ltt_owner_destroy(&caller);
	return allowed;
}

int ltt_control_set_rules(struct ltt_trace *trace, const struct ltt_set_rules_args *args)
{
	struct ltt_rules *rules;
	unsigned long sched = 0;
	u64 matched = 0;
	int err = 0;

	/* Whoever was only handed a descriptor may not widen what it shows. */
	if (!caller_may_see(trace))
		return -EPERM;
	rules = ltt_rules_from_user(args);
	if (IS_ERR(rules))
		return PTR_ERR(rules);
	if (ltt_trace_has_sched(trace))
		matched = ltt_rules_apply(rules, trace->sched.facility, &sched);

	mutex_lock(&trace->stop_lock);
	/* Readers take the scheduler's events that a trace has to hold for all of it. */
	if (sched != trace->sched.wanted)
		err = -EOPNOTSUPP;
	else if (!trace->running)
		err = -ESRCH;
	else
		rules = exchange_rules(trace, rules, matched);
	mutex_unlock(&trace->stop_lock);
	ltt_rules_free(rules);
	return err;
}

/* @trace is running, and the caller has a reference of its own. */
void ltt_control_stop(struct ltt_trace *trace)
{
	lockdep_assert_held(&trace->stop_lock);

	mutex_lock(&ltt_lock);
	trace->running = false;
	list_del_rcu(&trace->node);
	ltt_detach_trace(trace);
	ltt_scope_entry_remove_trace(trace);
	if (ltt_trace_has_sched(trace))
		list_del_rcu(&trace->sched.node);
	mutex_unlock(&ltt_lock);

	ltt_scope_close(&trace->scope);
	ltt_scope_entry_finish_trace(trace);
	if (trace->allows_lanes)
		ltt_lane_forget_channel(&trace->channel);
	ltt_switch_probe_put(trace);
	/* Writers that found a route, and probes that found the trace, have then finished. */
	synchronize_rcu();
	ltt_lane_collect_channel(&trace->channel, true);
	ltt_channel_close(&trace->channel);
	ltt_trace_put(trace);
}

static struct ltt_trace *find(const struct ltt_open_args *args, const struct ltt_owner *caller)
{
	struct ltt_trace *trace;

	if (args->name[0]) {
		trace = find_by_name(args->name, caller->cred->euid);
		return trace && ltt_owner_may_see(caller, &trace->scope.owner) ? trace : NULL;
	}

	list_for_each_entry(trace, &ltt_traces, node) {
		if ((args->flags & LTT_OPEN_NEXT ? trace->id > args->id : trace->id == args->id) &&
		    ltt_owner_may_see(caller, &trace->scope.owner))
			return trace;
	}
	return NULL;
}

/* Returns a reference. */
struct ltt_trace *ltt_control_find(const struct ltt_open_args *args)
{
	struct ltt_trace *trace;
	struct ltt_owner caller;

	if (args->flags & ~LTT_OPEN_NEXT || (args->flags && args->name[0]) ||
	    !memchr(args->name, 0, sizeof(args->name)))
		return ERR_PTR(-EINVAL);

	ltt_owner_init(&caller, ltt_caller_is_privileged());
	mutex_lock(&ltt_lock);
	trace = find(args, &caller);
	trace = trace ? ltt_trace_get(trace) : ERR_PTR(-ENOENT);
	mutex_unlock(&ltt_lock);
	ltt_owner_destroy(&caller);
	return trace;
}
