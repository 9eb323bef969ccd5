/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_DESCENDANTS_H
#define _LTT_DESCENDANTS_H

#include <linux/bitops.h>
#include <linux/sched.h>

struct ltt_owner;

/**
 * struct ltt_descendants - a process and its descendants
 * @members: a bit per tgid, changed with atomic bit operations. A dead process's
 *	bit stays until its number is used again. NULL without CONFIG_TRACEPOINTS.
 * @root: the first process
 * @owner: who follows them
 * @node: in the list that the probes walk under RCU
 */
struct ltt_descendants {
	unsigned long *members;
	struct pid *root;
	const struct ltt_owner *owner;
	struct list_head node;
};

int ltt_descendants_probes_init(void);
void ltt_descendants_probes_exit(void);

int ltt_descendants_init(struct ltt_descendants *descendants, const struct ltt_owner *owner,
			 pid_t root);
int ltt_descendants_init_like(struct ltt_descendants *descendants, const struct ltt_owner *owner,
			      const struct ltt_descendants *model);
void ltt_descendants_destroy(struct ltt_descendants *descendants);
bool ltt_descendants_is_callers(const struct ltt_descendants *descendants);
void ltt_descendants_follow(struct ltt_descendants *descendants,
			    const struct ltt_descendants *model);
void ltt_descendants_unfollow(struct ltt_descendants *descendants);

/* The caller of these is in an RCU read section. */
bool ltt_task_descends_from(struct task_struct *task, const struct pid *ancestor);

static __always_inline bool ltt_descendants_has(const struct ltt_descendants *descendants,
						struct task_struct *task)
{
	if (IS_ENABLED(CONFIG_TRACEPOINTS))
		return test_bit(task->tgid, descendants->members);
	return ltt_task_descends_from(task, descendants->root);
}

#endif /* _LTT_DESCENDANTS_H */
