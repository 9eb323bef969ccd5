// SPDX-License-Identifier: GPL-2.0
/* How a trace names the thread that wrote an event. */
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <linux/string.h>

#include "identity.h"
#include "owner.h"

static_assert(TASK_COMM_LEN >= LTT_COMM_SIZE);

/*
 * Describes the current thread. Another may rename or move it at any moment, so
 * @thread is made from @identity: then the next event shows what was missed.
 */
void ltt_identity_capture(struct ltt_identity *identity, struct ltt_thread *thread,
			  const struct ltt_owner *viewer)
{
	const char *comm = (const char *)identity->comm;

	*identity = (struct ltt_identity){
		.start_time = current->start_time,
		.cgroup_id = ltt_current_cgroup_id(),
		.comm = { ltt_current_comm_word(0), ltt_current_comm_word(1) },
		.pid = current->pid,
		.uid = current_uid(),
	};
	*thread = (struct ltt_thread){
		.pid = task_tgid_nr_ns(current, viewer->pid_ns),
		.tid = task_pid_nr_ns(current, viewer->pid_ns),
		.vpid = task_tgid_vnr(current),
		.uid = from_kuid_munged(viewer->cred->user_ns, identity->uid),
		.pid_ns = task_active_pid_ns(current)->ns.inum,
		.cgroup_id = identity->cgroup_id,
	};
	memcpy(thread->comm, comm, strnlen(comm, LTT_COMM_SIZE - 1));
}

/* Returns whether the current thread's process has another name than the thread. */
bool ltt_identity_process_name(struct ltt_process_name *name)
{
	strscpy_pad(name->comm, READ_ONCE(current->group_leader)->comm, sizeof(name->comm));
	return strncmp(name->comm, current->comm, sizeof(name->comm));
}
