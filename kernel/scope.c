// SPDX-License-Identifier: GPL-2.0
/* Whose events a trace wants, and may have. */
#include <linux/pid.h>

#include "compat.h"
#include "scope.h"

static int set_user(struct ltt_scope *scope, kuid_t uid)
{
	if (!uid_valid(uid))
		return -EINVAL;
	scope->uid = uid;
	return scope->owner.privileged || uid_eq(uid, scope->owner.cred->euid) ? 0 : -EPERM;
}

static int set_target(struct ltt_scope *scope, const struct ltt_scope_request *request)
{
	const struct ltt_owner *owner = &scope->owner;
	u32 target = request->target;

	scope->type = request->type;
	switch (scope->type) {
	case LTT_SCOPE_ALL:
		if (target)
			return -EINVAL;
		return owner->privileged ? 0 : -EPERM;
	case LTT_SCOPE_PROCESS:
		return ltt_descendants_init(&scope->descendants, owner, target);
	case LTT_SCOPE_CGROUP:
		return ltt_cgroup_path_init(&scope->cgroup, target, request->below);
	case LTT_SCOPE_USER:
		return set_user(scope, make_kuid(owner->cred->user_ns, target));
	default:
		return -EINVAL;
	}
}

static int copy_target(struct ltt_scope *scope, const struct ltt_scope *model)
{
	if (!ltt_owner_may_see(&scope->owner, &model->owner))
		return -EPERM;

	scope->type = model->type;
	switch (scope->type) {
	case LTT_SCOPE_PROCESS:
		return ltt_descendants_init_like(&scope->descendants, &scope->owner,
						 &model->descendants);
	case LTT_SCOPE_CGROUP:
		return ltt_cgroup_path_copy(&scope->cgroup, &model->cgroup);
	case LTT_SCOPE_USER:
		return set_user(scope, model->uid);
	default:
		return 0;
	}
}

/* @scope is zeroed. The caller becomes its owner. */
int ltt_scope_init(struct ltt_scope *scope, const struct ltt_scope_request *request)
{
	int err;

	if (request->below && request->type != LTT_SCOPE_CGROUP)
		return -EINVAL;

	ltt_owner_init(&scope->owner, request->privileged);
	err = request->model ? copy_target(scope, request->model) : set_target(scope, request);
	if (err)
		ltt_owner_destroy(&scope->owner);
	return err;
}

void ltt_scope_destroy(struct ltt_scope *scope)
{
	if (scope->type == LTT_SCOPE_PROCESS)
		ltt_descendants_destroy(&scope->descendants);
	else if (scope->type == LTT_SCOPE_CGROUP)
		ltt_cgroup_path_destroy(&scope->cgroup);
	ltt_owner_destroy(&scope->owner);
}

/* @model is that of the request. */
void ltt_scope_open(struct ltt_scope *scope, const struct ltt_scope *model)
{
	if (scope->type == LTT_SCOPE_PROCESS)
		ltt_descendants_follow(&scope->descendants, model ? &model->descendants : NULL);
}

void ltt_scope_close(struct ltt_scope *scope)
{
	if (scope->type == LTT_SCOPE_PROCESS)
		ltt_descendants_unfollow(&scope->descendants);
}

bool ltt_scope_may_block(const struct ltt_scope *scope)
{
	return scope->owner.privileged || (scope->type == LTT_SCOPE_PROCESS &&
					   ltt_descendants_is_callers(&scope->descendants));
}

/* Returns the target as the caller sees it. */
u64 ltt_scope_target(const struct ltt_scope *scope)
{
	switch (scope->type) {
	case LTT_SCOPE_PROCESS:
		return pid_vnr(scope->descendants.root);
	case LTT_SCOPE_CGROUP:
		return scope->cgroup.below ? 0 : ltt_cgroup_ino(cgroup_id(scope->cgroup.base));
	case LTT_SCOPE_USER:
		return from_kuid_munged(current_user_ns(), scope->uid);
	default:
		return 0;
	}
}

bool ltt_scope_dynamic_covers_current(const struct ltt_scope *scope)
{
	return ltt_scope_dynamic_has(scope, current) && ltt_owner_may_trace_current(&scope->owner);
}

/* Should @task's events be offered to the trace? A yes may be needless. */
bool ltt_scope_needs_route(const struct ltt_scope *scope, struct task_struct *task)
{
	const struct ltt_owner *owner = &scope->owner;

	switch (scope->type) {
	case LTT_SCOPE_ALL:
		return true;
	case LTT_SCOPE_PROCESS:
		/* With no probe on exec, this is where an undumpable program is left out. */
		return (IS_ENABLED(CONFIG_TRACEPOINTS) || ltt_owner_may_trace(owner, task)) &&
		       ltt_descendants_has(&scope->descendants, task);
	default:
		/* Any of a user's processes may be moved into the cgroup. */
		return owner->privileged ? ltt_scope_dynamic_has(scope, task) :
					   ltt_owner_may_trace(owner, task);
	}
}
