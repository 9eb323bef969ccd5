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

static bool owns_namespace(const struct cred *owner, const struct user_namespace *ns)
{
	for (; ns->parent; ns = ns->parent) {
		if (ns->parent == owner->user_ns)
			return uid_eq(ns->owner, owner->euid);
	}
	return false;
}

/* Has @cred no right that @owner lacks? This leaves @owner->privileged aside. */
bool ltt_owner_dominates(const struct ltt_owner *owner, const struct cred *cred)
{
	const struct cred *own = owner->cred;
	kuid_t uid = own->euid;
	kgid_t gid = own->egid;

	if (cred->user_ns != own->user_ns)
		return owns_namespace(own, cred->user_ns);

	return uid_eq(cred->uid, uid) && uid_eq(cred->euid, uid) && uid_eq(cred->suid, uid) &&
	       uid_eq(cred->fsuid, uid) && gid_eq(cred->gid, gid) && gid_eq(cred->egid, gid) &&
	       gid_eq(cred->sgid, gid) && gid_eq(cred->fsgid, gid) &&
	       cap_issubset(cred->cap_permitted, own->cap_permitted);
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
