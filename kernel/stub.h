/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_STUB_H
#define _LTT_STUB_H

#include <linux/types.h>

struct ltt_facility_info;

struct ltt_stub_ops {
	long (*register_generic)(const struct ltt_facility_info __user *info, u32 __user *fac_id);
	long (*trace_generic)(u32 fac_id, u32 event_id, const void __user *data, size_t size);
};

int ltt_stub_attach(const struct ltt_stub_ops *ops);
void ltt_stub_detach(void);

#endif /* _LTT_STUB_H */
