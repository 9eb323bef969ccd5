// SPDX-License-Identifier: GPL-2.0
/* Who may trace whom. This follows ptrace_may_access(), which is not exported. */
#include <linux/capability.h>
#include <linux/pid_namespace.h>
#include <linux/sched/task.h>
#include <linux/user_namespace.h>

#include "compat.h"
#include "owner.h"

/* Most callers go on without privilege, so a refusal is not worth an audit record. */
bool ltt_caller_is_privileged(void)
{
	return ns_capable_noaudit(&init_user_ns, CAP_PERFMON) ||
	       ns_capable_noaudit(&init_user_ns, CAP_SYS_ADMIN);
}

void ltt_owner_init(struct ltt_owner *owner, bool privileged)
{
	owner->cred = get_current_cred();
	owner->pid_ns = get_pid_ns(task_active_pid_ns(current));
	owner->privileged = privileged;
}

void ltt_owner_destroy(struct ltt_owner *owner)
{
	put_pid_ns(owner->pid_ns);
	put_cred(owner->cred);
}

bool ltt_owner_owns_namespace(const struct cred *owner, const struct user_namespace *ns)
{
	for (; ns->parent; ns = ns->parent) {
		if (ns->parent == owner->user_ns)
			return uid_eq(ns->owner, owner->euid);
	}
	return false;
}

bool ltt_owner_dominates(const struct ltt_owner *owner, const struct cred *cred)
{
	return __ltt_owner_dominates(owner, cred);
}

/* A trace shows all that its @owner may see, so @caller must have as many rights. */
bool ltt_owner_may_see(const struct ltt_owner *caller, const struct ltt_owner *owner)
{
	return caller->privileged ||
	       (!owner->privileged && ltt_owner_dominates(caller, owner->cred));
}

/* The caller is in an RCU read section. */
bool ltt_owner_may_trace_current(const struct ltt_owner *owner)
{
	return owner->privileged ||
	       (ltt_owner_dominates(owner, current_real_cred()) && ltt_task_dumpable(current));
}

/* The caller is in an RCU read section. */
bool ltt_owner_may_trace(const struct ltt_owner *owner, struct task_struct *task)
{
	bool allowed;

	if (owner->privileged)
		return true;
	if (!ltt_owner_dominates(owner, __task_cred(task)))
		return false;

	/* Pairs with commit_creds(), which makes a task undumpable before it drops rights. */
	smp_rmb();
	task_lock(task);
	allowed = task->mm && ltt_task_dumpable(task);
	task_unlock(task);
	return allowed;
}
