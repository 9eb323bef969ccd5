// SPDX-License-Identifier: GPL-2.0
/* Making and freeing a trace. control.c starts and stops it. */
#include <linux/ctype.h>
#include <linux/slab.h>
#include <linux/utsname.h>

#include "account.h"
#include "lock.h"
#include "rules.h"
#include "subscription.h"
#include "trace.h"

LIST_HEAD(ltt_traces);

/* A name becomes that of a folder. */
static bool name_is_valid(const char name[LTT_TRACE_NAME_MAX])
{
	unsigned int i;

	for (i = 0; i < LTT_TRACE_NAME_MAX; i++) {
		if (!name[i])
			return true;
		if (!isascii(name[i]) || !(isalnum(name[i]) || name[i] == '_' || name[i] == '-' ||
					   (i && name[i] == '.')))
			return false;
	}
	return false;
}

static void fill_header(struct ltt_trace *trace, const char *name)
{
	struct ltt_trace_header *header = &trace->header;
	struct ltt_writer recorder;

	header->magic = LTT_TRACE_MAGIC;
	header->version = LTT_FORMAT_VERSION;
	header->header_size = sizeof(*header);
	header->mode = trace->channel.mode;
	header->num_cpus = nr_cpu_ids;
	header->time_start = ktime_get_ns();
	trace->clock_checked = header->time_start;
	trace->jump.after = ktime_to_ns(ktime_mono_to_real(0));
	strscpy_pad(header->name, name, sizeof(header->name));
	/* uts_sem is not exported. A race with sethostname() mixes two names at worst. */
	strscpy_pad(header->hostname, utsname()->nodename, sizeof(utsname()->nodename));

	rcu_read_lock();
	ltt_writer_describe(&recorder, current, &trace->scope.owner);
	rcu_read_unlock();
	header->recorder = recorder.thread;
}

static int charge(struct ltt_trace *trace)
{
	int err = -ENOMEM;

	/*
	 * relay allocates for each CPU that comes online, and charges nobody. A virtual machine
	 * may have a hundred more that are only possible, until its host adds them.
	 */
	trace->cost =
		(u64)PAGE_ALIGN(ltt_channel_buffer_size(&trace->channel)) * num_present_cpus();

	mutex_lock(&ltt_lock);
	trace->account = ltt_account_of_caller(trace->scope.owner.privileged);
	if (trace->account)
		err = ltt_account_charge_trace(trace->account, trace->cost);
	if (err == -EDQUOT) {
		/* Additions that no trace needs any more may be in the way. */
		ltt_subscription_prune_account(trace->account);
		err = ltt_account_charge_trace(trace->account, trace->cost);
	}
	mutex_unlock(&ltt_lock);
	return err;
}

static void uncharge(struct ltt_trace *trace)
{
	mutex_lock(&ltt_lock);
	ltt_account_uncharge_trace(trace->account, trace->cost);
	mutex_unlock(&ltt_lock);
}

/* Returns a trace that the caller owns, and that is not yet running. */
struct ltt_trace *ltt_trace_create(const struct ltt_start_args *args,
				   const struct ltt_scope_request *scope)
{
	const struct ltt_set_rules_args rules_args = {
		.flags = args->flags & LTT_START_LEVEL,
		.level = args->level,
		.rules_size = args->rules_size,
		.rules = args->rules,
	};
	struct ltt_rules *rules;
	struct ltt_trace *trace;
	int err;

	rules = ltt_rules_from_user(&rules_args);
	if (IS_ERR(rules))
		return ERR_CAST(rules);
	err = -EINVAL;
	if (args->flags & ~(LTT_START_LEVEL | LTT_START_LANES | LTT_START_SCHED) ||
	    args->reserved || !name_is_valid(args->name))
		goto err_rules;

	err = -ENOMEM;
	trace = kzalloc(sizeof(*trace), GFP_KERNEL_ACCOUNT);
	if (!trace)
		goto err_rules;
	err = ltt_channel_configure(&trace->channel, args);
	if (err)
		goto err_free;
	err = ltt_scope_init(&trace->scope, scope);
	if (err)
		goto err_free;
	err = -EPERM;
	if (trace->channel.mode == LTT_MODE_BLOCK && !ltt_scope_may_block(&trace->scope))
		goto err_scope;
	err = charge(trace);
	if (err)
		goto err_scope;
	ltt_subscriber_init(&trace->subscriber, &trace->channel, rules,
			    scope->privileged ? NULL : trace->account);
	if (args->flags & LTT_START_SCHED)
		err = ltt_sched_filter_init(&trace->sched, &trace->scope, &trace->subscriber);
	if (err)
		goto err_uncharge;
	err = ltt_channel_allocate(&trace->channel, &trace->scope.owner);
	if (err)
		goto err_sched;

	trace->allows_lanes = LTT_HAVE_LANES && args->flags & LTT_START_LANES &&
			      ltt_scope_allows_lanes(&trace->scope);
	refcount_set(&trace->refs, 1);
	INIT_LIST_HEAD(&trace->attachments);
	mutex_init(&trace->stop_lock);
	fill_header(trace, args->name);
	return trace;

err_sched:
	ltt_sched_filter_destroy(&trace->sched);
err_uncharge:
	uncharge(trace);
err_scope:
	ltt_scope_destroy(&trace->scope);
err_free:
	kfree(trace);
err_rules:
	ltt_rules_free(rules);
	return ERR_PTR(err);
}

/* The caller must not hold ltt_lock. */
void ltt_trace_put(struct ltt_trace *trace)
{
	might_lock(&ltt_lock);
	if (!refcount_dec_and_test(&trace->refs))
		return;

	mutex_lock(&ltt_lock);
	ltt_subscriber_destroy(&trace->subscriber);
	mutex_unlock(&ltt_lock);

	mutex_destroy(&trace->stop_lock);
	ltt_channel_free(&trace->channel);
	ltt_sched_filter_destroy(&trace->sched);
	uncharge(trace);
	ltt_scope_destroy(&trace->scope);
	ltt_rules_free(trace->subscriber.rules);
	kfree(trace);
}

void ltt_trace_status(struct ltt_trace *trace, struct ltt_status_ext *ext)
{
	struct ltt_status *status = &ext->base;

	*status = (struct ltt_status){
		.size = sizeof(*ext),
		.flags = ltt_channel_is_closed(&trace->channel) ? LTT_STATUS_STOPPED : 0,
		.id = trace->id,
		.scope = trace->scope.type,
		.mode = trace->channel.mode,
		.target = ltt_scope_target(&trace->scope),
		.owner = from_kuid_munged(current_user_ns(), ltt_trace_uid(trace)),
		.buffer_size = ltt_channel_buffer_size(&trace->channel),
		.packet_size = trace->channel.packet_size,
	};
	if (trace->allows_lanes)
		status->flags |= LTT_STATUS_LANES;
	if (ltt_trace_has_sched(trace))
		status->flags |= LTT_STATUS_SCHED;
	memcpy(status->name, trace->header.name, sizeof(status->name));
	ext->by_lane = ltt_channel_add_counts(&trace->channel, &status->counts);

	mutex_lock(&ltt_lock);
	status->level = ltt_rules_level(trace->subscriber.rules);
	status->rules_matched = trace->subscriber.rules_matched;
	mutex_unlock(&ltt_lock);
}

void ltt_trace_check_clock(struct ltt_trace *trace, struct ltt_clock_args *jump)
{
	s64 offset;
	u64 now;

	mutex_lock(&ltt_lock);
	now = ktime_get_ns();
	offset = ktime_to_ns(ktime_mono_to_real(0));
	if (offset != trace->jump.after) {
		trace->jump.since = trace->clock_checked;
		trace->jump.until = ktime_get_ns();
		trace->jump.before = trace->jump.after;
		trace->jump.after = offset;
	}
	trace->clock_checked = now;
	*jump = trace->jump;
	mutex_unlock(&ltt_lock);
}
