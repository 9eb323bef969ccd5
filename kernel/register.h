/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_REGISTER_H
#define _LTT_REGISTER_H

#include <linux/ltt.h>
#include <linux/types.h>

long ltt_register_generic(const struct ltt_facility_info __user *info, u32 __user *fac_id);
int ltt_register_typed(struct ltt_register_typed_args *args);
int ltt_register_list(const struct ltt_list_args *args);

#endif /* _LTT_REGISTER_H */
