// SPDX-License-Identifier: GPL-2.0
/* How a trace names the thread that wrote an event. The scheduler calls this too. */
#include "describe.h"

static_assert(TASK_COMM_LEN >= LTT_COMM_SIZE);

void ltt_writer_rename(struct ltt_writer *writer, const struct task_struct *task)
{
	ltt_identity_take_name(&writer->identity, writer->thread.comm, task);
}

/* Returns false if @task has been reaped, which only happens to a thread that is not the caller. */
bool ltt_writer_describe(struct ltt_writer *writer, struct task_struct *task,
			 const struct ltt_owner *viewer)
{
	const struct task_struct *leader = READ_ONCE(task->group_leader);

	if (!ltt_describe_thread(&writer->identity, &writer->thread, task, viewer))
		return false;
	if (leader == task)
		memset(writer->process.comm, 0, LTT_COMM_SIZE);
	else if (ltt_identity_has_name_of(&writer->identity, leader))
		memcpy(writer->process.comm, writer->thread.comm, LTT_COMM_SIZE);
	else
		ltt_copy_name(writer->process.comm, leader->comm);
	return true;
}
