/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SCOPE_ENTRY_H
#define _LTT_SCOPE_ENTRY_H

#include <linux/compiler.h>
#include <linux/types.h>

struct ltt_process;
struct ltt_trace;

/* Changes when a trace with a dynamic scope starts, and is 0 while there is none. */
extern unsigned long ltt_scope_entry_generation;

/* These need ltt_lock. Call ltt_scope_entry_finish_trace() after unlocking. */
void ltt_scope_entry_add_trace(struct ltt_trace *trace);
void ltt_scope_entry_remove_trace(struct ltt_trace *trace);
void ltt_scope_entry_finish_trace(struct ltt_trace *trace);

/* The caller of these is in an RCU read section. */
bool ltt_scope_entry_has_key(struct ltt_process *process);
bool ltt_scope_entry_look_again(struct ltt_process *process);

/*
 * Is @process known to have the routes that the current thread needs? This does not sleep.
 * If not, call ltt_scope_entry_look_again(), and if that says no too, ltt_attach_current().
 */
static __always_inline bool ltt_scope_entry_is_current(struct ltt_process *process)
{
	/* As with READ_ONCE(), a stale 0 only means that the event came before the trace. */
	return likely(!data_race(ltt_scope_entry_generation)) || ltt_scope_entry_has_key(process);
}

#endif /* _LTT_SCOPE_ENTRY_H */
