/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_IDENTITY_H
#define _LTT_IDENTITY_H

#include <linux/cred.h>
#include <linux/ltt_format.h>
#include <linux/sched.h>

#include "compat.h"

struct ltt_owner;

/*
 * All that a struct ltt_thread depends on, in a form that is quick to compare.
 * Pids are used again, so it takes @start_time too to tell threads apart.
 */
struct ltt_identity {
	u64 start_time;
	u64 cgroup_id;
	u64 comm[LTT_COMM_SIZE / sizeof(u64)];
	pid_t pid;
	kuid_t uid;
};

static __always_inline u64 ltt_current_comm_word(unsigned int index)
{
	return get_unaligned((const u64 *)current->comm + index);
}

/* The caller of these is in an RCU read section. */
void ltt_identity_capture(struct ltt_identity *identity, struct ltt_thread *thread,
			  const struct ltt_owner *viewer);

bool ltt_identity_process_name(struct ltt_process_name *name);

static __always_inline bool ltt_identity_is_current(const struct ltt_identity *identity)
{
	return likely(identity->pid == current->pid) &&
	       likely(identity->start_time == current->start_time) &&
	       likely(identity->comm[0] == ltt_current_comm_word(0)) &&
	       likely(identity->comm[1] == ltt_current_comm_word(1)) &&
	       likely(uid_eq(identity->uid, current_uid())) &&
	       likely(identity->cgroup_id == ltt_current_cgroup_id());
}

#endif /* _LTT_IDENTITY_H */
