/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_EMIT_H
#define _LTT_EMIT_H

#include <linux/ltt.h>
#include <linux/types.h>

/* An id that the process does not hold gives EBADF here, and ENOKEY from the others. */
long ltt_emit_generic(u32 fac_id, u32 event_id, const void __user *data, size_t size);
long ltt_emit_args(const struct ltt_trace_args __user *from);
long ltt_emit_gather(const struct ltt_gather_args *args);

#endif /* _LTT_EMIT_H */
