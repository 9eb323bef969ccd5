/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_OWNER_H
#define _LTT_OWNER_H

#include <linux/cred.h>
#include <linux/types.h>

struct pid_namespace;

/**
 * struct ltt_owner - a recorder's rights and point of view; constant
 * @cred: its credentials when it started the trace
 * @pid_ns: in which the trace shows pids
 * @privileged: it may trace everything
 */
struct ltt_owner {
	const struct cred *cred;
	struct pid_namespace *pid_ns;
	bool privileged;
};

bool ltt_caller_is_privileged(void);

void ltt_owner_init(struct ltt_owner *owner, bool privileged);
void ltt_owner_destroy(struct ltt_owner *owner);

bool ltt_owner_owns_namespace(const struct cred *owner, const struct user_namespace *ns);

/* Has @cred no right that @owner lacks? This leaves @owner->privileged aside. */
static __always_inline bool __ltt_owner_dominates(const struct ltt_owner *owner,
						  const struct cred *cred)
{
	const struct cred *own = owner->cred;
	kuid_t uid = own->euid;
	kgid_t gid = own->egid;

	if (cred->user_ns != own->user_ns)
		return ltt_owner_owns_namespace(own, cred->user_ns);

	return uid_eq(cred->uid, uid) && uid_eq(cred->euid, uid) && uid_eq(cred->suid, uid) &&
	       uid_eq(cred->fsuid, uid) && gid_eq(cred->gid, gid) && gid_eq(cred->egid, gid) &&
	       gid_eq(cred->sgid, gid) && gid_eq(cred->fsgid, gid) &&
	       cap_issubset(cred->cap_permitted, own->cap_permitted);
}

bool ltt_owner_dominates(const struct ltt_owner *owner, const struct cred *cred);
bool ltt_owner_may_see(const struct ltt_owner *caller, const struct ltt_owner *owner);
bool ltt_owner_may_trace_current(const struct ltt_owner *owner);
bool ltt_owner_may_trace(const struct ltt_owner *owner, struct task_struct *task);

#endif /* _LTT_OWNER_H */
