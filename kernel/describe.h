/* SPDX-License-Identifier: GPL-2.0 */
/* Putting a task's numbers and name in a record. A traced context switch does it three times. */
#ifndef _LTT_DESCRIBE_H
#define _LTT_DESCRIBE_H

#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <linux/user_namespace.h>

#include "cgroup_path.h"
#include "identity.h"
#include "owner.h"

/* Returns a mask of the bytes that come before the first NUL in a little-endian word. */
static inline u64 ltt_before_nul(u64 word)
{
	u64 nuls = (word - 0x0101010101010101ULL) & ~word & 0x8080808080808080ULL;

	return nuls ? (nuls ^ (nuls - 1)) >> BITS_PER_BYTE : U64_MAX;
}

/*
 * @from may be changing, so it may lack its NUL, or have a part of an earlier name after it.
 * strscpy_pad() would cost a context switch as much as writing an event does.
 */
static __always_inline void ltt_copy_name(char to[LTT_COMM_SIZE], const char *from)
{
	u64 first = get_unaligned_le64(from), mask = ltt_before_nul(first), second = 0;

	if (mask == U64_MAX) {
		second = get_unaligned_le64(from + sizeof(first)) & GENMASK_ULL(55, 0);
		second &= ltt_before_nul(second);
	}
	put_unaligned_le64(first & mask, to);
	put_unaligned_le64(second, to + sizeof(first));
}

/*
 * Another thread may rename or move @task at any moment. The record is therefore made
 * from the identity, so that the next comparison shows whatever was missed.
 */
static __always_inline void ltt_identity_take_name(struct ltt_identity *identity,
						   char comm[LTT_COMM_SIZE],
						   const struct task_struct *task)
{
	identity->comm[0] = ltt_comm_word(task->comm, 0);
	identity->comm[1] = ltt_comm_word(task->comm, 1);
	ltt_copy_name(comm, (const char *)identity->comm);
}

/*
 * Exec renames a thread before it changes its rights, so it can bear a setuid program's name
 * and still look like its user's. It holds this lock throughout, for the sake of /proc.
 */
static __always_inline bool ltt_name_is_withheld(const struct task_struct *task,
						 const struct ltt_owner *viewer)
{
	return unlikely(task->in_execve) && !viewer->privileged &&
	       rwsem_is_locked(&task->signal->exec_update_lock);
}

/* The initial namespaces, which most recorders are in, show the kernel's own numbers. */
static __always_inline void ltt_describe_ids(u32 *pid, u32 *tid, struct task_struct *task,
					     const struct ltt_owner *viewer)
{
	struct pid_namespace *ns = viewer->pid_ns;

	if (likely(!ns->level)) {
		put_unaligned(task->tgid, pid);
		put_unaligned(task->pid, tid);
	} else {
		put_unaligned(task_tgid_nr_ns(task, ns), pid);
		put_unaligned(task_pid_nr_ns(task, ns), tid);
	}
}

/*
 * Fills in @identity and @thread, which may lie in a ring and so be misaligned. Returns false,
 * and changes nothing, if @task has been reaped. The caller is in an RCU read section.
 */
static __always_inline bool ltt_describe_thread(struct ltt_identity *identity,
						struct ltt_thread *thread, struct task_struct *task,
						const struct ltt_owner *viewer)
{
	const struct pid *tgid = READ_ONCE(task->signal->pids[PIDTYPE_TGID]);
	struct user_namespace *user_ns = viewer->cred->user_ns;
	const kuid_t uid = __task_cred(task)->uid;
	const u64 cgroup_id = ltt_task_cgroup_id(task);
	const struct upid *own;

	if (unlikely(!tgid))
		return false;
	identity->start_time = task->start_time;
	identity->cgroup_id = cgroup_id;
	identity->pid = task->pid;
	identity->uid = uid;

	own = &tgid->numbers[tgid->level];
	put_unaligned(own->nr, &thread->vpid);
	put_unaligned(own->ns->ns.inum, &thread->pid_ns);
	put_unaligned(ltt_cgroup_ino(cgroup_id), &thread->cgroup_id);
	put_unaligned(unlikely(user_ns->level) ? from_kuid_munged(user_ns, uid) : __kuid_val(uid),
		      &thread->uid);
	ltt_describe_ids(&thread->pid, &thread->tid, task, viewer);
	ltt_identity_take_name(identity, thread->comm, task);
	if (ltt_name_is_withheld(task, viewer)) {
		memset(identity->comm, 0, sizeof(identity->comm));
		memset(thread->comm, 0, sizeof(thread->comm));
	}
	return true;
}

#endif /* _LTT_DESCRIBE_H */
