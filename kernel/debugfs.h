/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_DEBUGFS_H
#define _LTT_DEBUGFS_H

struct ltt_trace;

void ltt_debugfs_init(void);
void ltt_debugfs_add_files(void);
void ltt_debugfs_exit(void);

/* These need the trace's stop_lock. */
void ltt_debugfs_add_trace(struct ltt_trace *trace);
void ltt_debugfs_remove_trace(struct ltt_trace *trace);

#endif /* _LTT_DEBUGFS_H */
