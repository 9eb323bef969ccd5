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

bool ltt_owner_dominates(const struct ltt_owner *owner, const struct cred *cred);
bool ltt_owner_may_trace_current(const struct ltt_owner *owner);
bool ltt_owner_may_trace(const struct ltt_owner *owner, struct task_struct *task);

#endif /* _LTT_OWNER_H */
