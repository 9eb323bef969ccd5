/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_ATTACH_H
#define _LTT_ATTACH_H

#include <linux/types.h>

struct ltt_process;
struct ltt_trace;

/* These need ltt_lock, and let go of it now and then. */
void ltt_attach_again(struct ltt_trace *trace);
void ltt_detach_trace(struct ltt_trace *trace);
void ltt_attach_settle(struct ltt_process *process);

/* These need ltt_lock. */
void ltt_attach_offer(struct ltt_process *process, struct ltt_trace *trace, bool chosen);
bool ltt_attach_advance(struct ltt_trace *trace);
void ltt_attach_inherit(struct ltt_process *child, const struct ltt_process *parent);
bool ltt_attach_is_under_way(const struct ltt_process *process);
bool ltt_attach_list_lane_traces(struct ltt_process *process);
void ltt_detach_process(struct ltt_process *process);

/* These take ltt_lock. */
void ltt_attach_offer_at_fork(struct ltt_trace *trace);
void ltt_attach_current(void);

/* This needs an RCU read section. */
bool ltt_attach_is_ready(const struct ltt_process *process, const struct ltt_trace *trace);

#endif /* _LTT_ATTACH_H */
