/* SPDX-License-Identifier: GPL-2.0 */
/* Finding and checking the scheduler's events in a log. The helpers exit if they fail. */
#ifndef SCHED_EVENTS_H
#define SCHED_EVENTS_H

#include <sys/types.h>

#include "../abi/calls.h"
#include "../abi/decode.h"

struct ltt_start_args make_start_sched(enum ltt_scope_type scope, uint32_t target);

static inline bool is_sched(const struct event *event, enum ltt_sched_event id)
{
	return event->fac_id == LTT_SCHED_FAC_ID && event->id == id;
}

/* Returns the thread's first such event that follows @after, or NULL. @after may be NULL. */
const struct event *find_event(const struct log *log, const struct event *after, pid_t tid,
			       enum ltt_sched_event id);
/* Returns the last time that the thread slept in a call with this number, or NULL. */
const struct event *find_sleep(const struct log *log, pid_t tid, int call);

struct ltt_sched_off_cpu off_cpu_of(const struct event *event);
/* The waker, the task before, or the task after */
struct ltt_sched_task other_of(const struct event *event);

/* spawn(), for a child that must not outlive a failed test. It may not change its uid. */
pid_t spawn_tied(void);

/* Returns once the process has left its CPU to sleep or stop, and the trace knows it. */
void wait_until_off_cpu(pid_t pid, char state);

size_t check_histories(const struct log *log);

#endif
