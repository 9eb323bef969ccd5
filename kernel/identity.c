// SPDX-License-Identifier: GPL-2.0
/* How a trace names the thread that wrote an event. The scheduler calls this too. */
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <linux/string.h>

#include "identity.h"
#include "owner.h"

static_assert(TASK_COMM_LEN >= LTT_COMM_SIZE);

/* @from may be changing, and what follows its NUL may be left from an earlier name. */
static void copy_name(char to[LTT_COMM_SIZE], const char *from)
{
	unsigned int i;

	memset(to, 0, LTT_COMM_SIZE);
	for (i = 0; i < LTT_COMM_SIZE - 1; i++) {
		to[i] = READ_ONCE(from[i]);
		if (!to[i])
			break;
	}
}

/*
 * Another thread may rename or move @task at any moment. The record is therefore made
 * from the identity, so that the next comparison shows whatever was missed.
 */
void ltt_writer_rename(struct ltt_writer *writer, const struct task_struct *task)
{
	writer->identity.comm[0] = ltt_comm_word(task, 0);
	writer->identity.comm[1] = ltt_comm_word(task, 1);
	copy_name(writer->thread.comm, (const char *)writer->identity.comm);
}

void ltt_writer_describe(struct ltt_writer *writer, struct task_struct *task,
			 const struct ltt_owner *viewer)
{
	struct ltt_identity *identity = &writer->identity;
	struct ltt_thread *thread = &writer->thread;
	struct pid *tgid = task_tgid(task);

	identity->start_time = task->start_time;
	identity->cgroup_id = ltt_task_cgroup_id(task);
	identity->pid = task->pid;
	identity->uid = __task_cred(task)->uid;

	thread->pid = pid_nr_ns(tgid, viewer->pid_ns);
	thread->tid = pid_nr_ns(task_pid(task), viewer->pid_ns);
	thread->vpid = pid_nr_ns(tgid, ns_of_pid(tgid));
	thread->uid = from_kuid_munged(viewer->cred->user_ns, identity->uid);
	thread->pid_ns = ns_of_pid(tgid)->ns.inum;
	thread->cgroup_id = identity->cgroup_id;
	ltt_writer_rename(writer, task);
	copy_name(writer->process.comm,
		  thread_group_leader(task) ? "" : READ_ONCE(task->group_leader)->comm);
}
