/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_FAMILY_H
#define _LTT_FAMILY_H

#include <linux/bitops.h>
#include <linux/sched.h>

struct ltt_owner;

/**
 * struct ltt_family - a process and its descendants
 * @members: a bit per tgid, changed with atomic bit operations. A dead process's
 *	bit stays until its number is used again. NULL without CONFIG_TRACEPOINTS.
 * @root: the first process
 * @owner: who follows them
 * @node: in the list that the probes walk under RCU
 */
struct ltt_family {
	unsigned long *members;
	struct pid *root;
	const struct ltt_owner *owner;
	struct list_head node;
};

int ltt_family_probes_init(void);
void ltt_family_probes_exit(void);

int ltt_family_init(struct ltt_family *family, const struct ltt_owner *owner, pid_t root);
void ltt_family_destroy(struct ltt_family *family);
bool ltt_family_is_callers(const struct ltt_family *family);
void ltt_family_follow(struct ltt_family *family);
void ltt_family_unfollow(struct ltt_family *family);

/* The caller of these is in an RCU read section. */
bool ltt_task_descends_from(struct task_struct *task, const struct pid *ancestor);

static __always_inline bool ltt_family_has(const struct ltt_family *family,
					   struct task_struct *task)
{
	if (IS_ENABLED(CONFIG_TRACEPOINTS))
		return test_bit(task->tgid, family->members);
	return ltt_task_descends_from(task, family->root);
}

#endif /* _LTT_FAMILY_H */
