/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_TASK_WALK_H
#define _LTT_TASK_WALK_H

struct ltt_process;
struct ltt_trace;

/* These take ltt_lock. */
void ltt_task_walk_attach(struct ltt_trace *trace);
void ltt_task_walk_sharers(struct ltt_process *process);

#endif /* _LTT_TASK_WALK_H */
