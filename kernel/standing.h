/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_STANDING_H
#define _LTT_STANDING_H

#include <linux/compiler.h>
#include <linux/types.h>

struct ltt_process;
struct ltt_trace;

/* Changes when a trace with a porous scope starts, and is 0 while there is none. */
extern unsigned long ltt_standing_generation;

/* These need ltt_lock. Call ltt_standing_finish_trace() after unlocking. */
void ltt_standing_add_trace(struct ltt_trace *trace);
void ltt_standing_remove_trace(struct ltt_trace *trace);
void ltt_standing_finish_trace(struct ltt_trace *trace);

/* The caller of these is in an RCU read section. */
bool ltt_standing_check(struct ltt_process *process);

/* Has @process the routes that the current thread needs? If not, ltt_attach_current(). */
static __always_inline bool ltt_standing_is_routed(struct ltt_process *process)
{
	return likely(!READ_ONCE(ltt_standing_generation)) || ltt_standing_check(process);
}

#endif /* _LTT_STANDING_H */
