/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_RULES_H
#define _LTT_RULES_H

#include <linux/ltt.h>
#include <linux/types.h>

struct ltt_facility;
struct ltt_rules;

struct ltt_rules *ltt_rules_compile(const char *text, u32 size, enum ltt_level level);
void ltt_rules_free(struct ltt_rules *rules);
const char *ltt_rules_text(const struct ltt_rules *rules, u32 *size);
u64 ltt_rules_apply(const struct ltt_rules *rules, const struct ltt_facility *facility,
		    unsigned long *wanted);

#endif /* _LTT_RULES_H */
