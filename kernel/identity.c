// SPDX-License-Identifier: GPL-2.0
/* How a trace names the thread that wrote an event. The scheduler calls this too. */
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <linux/user_namespace.h>

#include "identity.h"
#include "owner.h"

static_assert(TASK_COMM_LEN >= LTT_COMM_SIZE);

/* Returns a mask of the bytes that come before the first NUL in a little-endian word. */
static u64 before_nul(u64 word)
{
	u64 nuls = (word - 0x0101010101010101ULL) & ~word & 0x8080808080808080ULL;

	return nuls ? (nuls ^ (nuls - 1)) >> BITS_PER_BYTE : U64_MAX;
}

/*
 * @from may be changing, so it may lack its NUL, or have a part of an earlier name after it.
 * strscpy_pad() would cost a context switch as much as writing an event does.
 */
static __always_inline void copy_name(char to[LTT_COMM_SIZE], const char *from)
{
	u64 first = get_unaligned_le64(from), mask = before_nul(first), second = 0;

	if (mask == U64_MAX) {
		second = get_unaligned_le64(from + sizeof(first)) & GENMASK_ULL(55, 0);
		second &= before_nul(second);
	}
	put_unaligned_le64(first & mask, to);
	put_unaligned_le64(second, to + sizeof(first));
}

/*
 * Another thread may rename or move @task at any moment. The record is therefore made
 * from the identity, so that the next comparison shows whatever was missed.
 */
static __always_inline void take_name(struct ltt_writer *writer, const struct task_struct *task)
{
	writer->identity.comm[0] = ltt_comm_word(task->comm, 0);
	writer->identity.comm[1] = ltt_comm_word(task->comm, 1);
	copy_name(writer->thread.comm, (const char *)writer->identity.comm);
}

/* The initial namespace, which most recorders are in, shows the kernel's own numbers. */
static __always_inline void take_ids(u32 *pid, u32 *tid, struct task_struct *task,
				     const struct ltt_owner *viewer)
{
	struct pid_namespace *ns = viewer->pid_ns;

	if (likely(!ns->level)) {
		*pid = task->tgid;
		*tid = task->pid;
	} else {
		*pid = task_tgid_nr_ns(task, ns);
		*tid = task_pid_nr_ns(task, ns);
	}
}

void ltt_writer_rename(struct ltt_writer *writer, const struct task_struct *task)
{
	take_name(writer, task);
}

/* Returns false if @task has been reaped, which only happens to a thread that is not the caller. */
bool ltt_writer_describe(struct ltt_writer *writer, struct task_struct *task,
			 const struct ltt_owner *viewer)
{
	struct ltt_identity *identity = &writer->identity;
	struct ltt_thread *thread = &writer->thread;
	struct user_namespace *user_ns = viewer->cred->user_ns;
	const struct task_struct *leader = READ_ONCE(task->group_leader);
	const struct pid *tgid = READ_ONCE(task->signal->pids[PIDTYPE_TGID]);
	const struct upid *own;

	if (unlikely(!tgid))
		return false;
	own = &tgid->numbers[tgid->level];
	identity->start_time = task->start_time;
	identity->cgroup_id = ltt_task_cgroup_id(task);
	identity->pid = task->pid;
	identity->uid = __task_cred(task)->uid;

	take_ids(&thread->pid, &thread->tid, task, viewer);
	thread->uid = user_ns->level ? from_kuid_munged(user_ns, identity->uid) :
				       __kuid_val(identity->uid);
	thread->vpid = own->nr;
	thread->pid_ns = own->ns->ns.inum;
	thread->cgroup_id = identity->cgroup_id;
	take_name(writer, task);
	if (leader == task)
		memset(writer->process.comm, 0, LTT_COMM_SIZE);
	else if (ltt_identity_has_name_of(identity, leader))
		memcpy(writer->process.comm, thread->comm, LTT_COMM_SIZE);
	else
		copy_name(writer->process.comm, leader->comm);
	return true;
}

/* Names the other party to a scheduler event. Returns false if @viewer has no number for it. */
bool ltt_identity_name_task(struct ltt_sched_task *to, struct task_struct *task,
			    const struct ltt_owner *viewer)
{
	to->kind = LTT_TASK_THREAD;
	take_ids(&to->pid, &to->tid, task, viewer);
	copy_name(to->comm, task->comm);
	return to->tid;
}
