/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SCHED_PROBES_H
#define _LTT_SCHED_PROBES_H

struct ltt_trace;

int ltt_sched_probes_init(void);
void ltt_sched_probes_exit(void);

/* Each trace that wants the scheduler's events has a reference. These take no ltt_lock. */
int ltt_sched_probes_get(void);
void ltt_sched_probes_put(void);

/* These need ltt_lock. Probes may use the trace for a grace period after its removal. */
void ltt_sched_add_trace(struct ltt_trace *trace);
void ltt_sched_remove_trace(struct ltt_trace *trace);

#endif /* _LTT_SCHED_PROBES_H */
