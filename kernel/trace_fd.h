/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_TRACE_FD_H
#define _LTT_TRACE_FD_H

#include <linux/ltt.h>

/* These return a trace's descriptor. */
int ltt_trace_fd_start(const struct ltt_start_args_ext *args);
int ltt_trace_fd_open(const struct ltt_open_args *args);

#endif /* _LTT_TRACE_FD_H */
