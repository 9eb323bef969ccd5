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

/**
 * struct ltt_writer - a thread, as one trace sees it
 * @identity: tells whether the rest is still true
 * @thread: for its control record
 * @process: likewise; empty if the thread is its process's first
 */
struct ltt_writer {
	struct ltt_identity identity;
	struct ltt_thread thread;
	struct ltt_process_name process;
};

static __always_inline u64 ltt_comm_word(const char *comm, unsigned int index)
{
	return get_unaligned((const u64 *)comm + index);
}

static __always_inline bool ltt_identity_equal(const struct ltt_identity *a,
					       const struct ltt_identity *b)
{
	return a->pid == b->pid && a->start_time == b->start_time && a->comm[0] == b->comm[0] &&
	       a->comm[1] == b->comm[1] && uid_eq(a->uid, b->uid) && a->cgroup_id == b->cgroup_id;
}

static __always_inline bool ltt_identity_has_name_of(const struct ltt_identity *identity,
						     const struct task_struct *task)
{
	return likely(identity->comm[0] == ltt_comm_word(task->comm, 0)) &&
	       likely(identity->comm[1] == ltt_comm_word(task->comm, 1));
}

/* Has its process another name than the thread? */
static inline bool ltt_writer_names_process(const struct ltt_writer *writer)
{
	const char *name = writer->process.comm;

	return name[0] && (ltt_comm_word(name, 0) != ltt_comm_word(writer->thread.comm, 0) ||
			   ltt_comm_word(name, 1) != ltt_comm_word(writer->thread.comm, 1));
}

void ltt_writer_rename(struct ltt_writer *writer, const struct task_struct *task);

/* The caller of these is in an RCU read section. */
bool ltt_writer_describe(struct ltt_writer *writer, struct task_struct *task,
			 const struct ltt_owner *viewer);

static __always_inline bool ltt_identity_is_of(const struct ltt_identity *identity,
					       struct task_struct *task)
{
	return likely(identity->pid == task->pid) &&
	       likely(identity->start_time == task->start_time) &&
	       ltt_identity_has_name_of(identity, task) &&
	       likely(uid_eq(identity->uid, __task_cred(task)->uid)) &&
	       likely(identity->cgroup_id == ltt_task_cgroup_id(task));
}

/* Would ltt_writer_describe() leave it as it is? A no may be needless. */
static __always_inline bool ltt_writer_is_of(const struct ltt_writer *writer,
					     struct task_struct *task)
{
	const struct task_struct *leader = READ_ONCE(task->group_leader);

	if (!ltt_identity_is_of(&writer->identity, task))
		return false;
	return leader == task ||
	       (ltt_comm_word(writer->process.comm, 0) == ltt_comm_word(leader->comm, 0) &&
		ltt_comm_word(writer->process.comm, 1) == ltt_comm_word(leader->comm, 1));
}

#endif /* _LTT_IDENTITY_H */
