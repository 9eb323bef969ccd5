// SPDX-License-Identifier: GPL-2.0
/* Whose events a trace wants, and may have. */
#include <linux/pid.h>
#include <linux/string.h>

#include "compat.h"
#include "limits.h"
#include "scope.h"

static bool has_short_path(struct cgroup *cgroup)
{
	size_t length = 0, depth = 0;

	rcu_read_lock();
	for (; cgroup_parent(cgroup); cgroup = cgroup_parent(cgroup), depth++)
		length += 1 + strlen(ltt_cgroup_name(cgroup));
	rcu_read_unlock();
	return length <= LTT_CGROUP_PATH_MAX && depth <= LTT_CGROUP_DEPTH_MAX;
}

static int set_target(struct ltt_scope *scope, u32 target)
{
	const struct ltt_owner *owner = &scope->owner;

	switch (scope->type) {
	case LTT_SCOPE_ALL:
		if (target)
			return -EINVAL;
		return owner->privileged ? 0 : -EPERM;
	case LTT_SCOPE_PROCESS:
		return ltt_descendants_init(&scope->descendants, owner, target);
	case LTT_SCOPE_CGROUP:
		scope->cgroup = ltt_cgroup_get_from_fd(target);
		if (IS_ERR(scope->cgroup))
			return PTR_ERR(scope->cgroup);
		scope->by_path = has_short_path(scope->cgroup);
		return 0;
	case LTT_SCOPE_USER:
		scope->uid = make_kuid(owner->cred->user_ns, target);
		if (!uid_valid(scope->uid))
			return -EINVAL;
		return owner->privileged || uid_eq(scope->uid, owner->cred->euid) ? 0 : -EPERM;
	}
	return -EINVAL;
}

/* @scope is zeroed. The caller becomes its owner. */
int ltt_scope_init(struct ltt_scope *scope, enum ltt_scope_type type, u32 target, bool privileged)
{
	int err;

	scope->type = type;
	ltt_owner_init(&scope->owner, privileged);
	err = set_target(scope, target);
	if (err)
		ltt_owner_destroy(&scope->owner);
	return err;
}

void ltt_scope_destroy(struct ltt_scope *scope)
{
	if (scope->type == LTT_SCOPE_PROCESS)
		ltt_descendants_destroy(&scope->descendants);
	else if (scope->type == LTT_SCOPE_CGROUP)
		ltt_cgroup_put(scope->cgroup);
	ltt_owner_destroy(&scope->owner);
}

void ltt_scope_open(struct ltt_scope *scope)
{
	if (scope->type == LTT_SCOPE_PROCESS)
		ltt_descendants_follow(&scope->descendants);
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
		return cgroup_id(scope->cgroup);
	case LTT_SCOPE_USER:
		return from_kuid_munged(current_user_ns(), scope->uid);
	default:
		return 0;
	}
}

/*
 * A service manager removes a service's cgroup at each restart, and makes another in its
 * place. Our reference keeps the names of the first and of its ancestors, and so its path.
 * The answer for any one cgroup never changes, which scope keys rely on.
 */
bool ltt_scope_cgroup_has(const struct ltt_scope *scope, struct task_struct *task)
{
	struct cgroup *target = scope->cgroup;
	struct cgroup *cgroup = ltt_task_cgroup_beside(task, target);

	if (!cgroup)
		return false;
	/* They are equally deep, and so meet at the root if not before. */
	while (cgroup != target) {
		if (!scope->by_path || strcmp(ltt_cgroup_name(cgroup), ltt_cgroup_name(target)))
			return false;
		cgroup = cgroup_parent(cgroup);
		target = cgroup_parent(target);
	}
	return true;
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
