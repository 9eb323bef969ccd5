/* SPDX-License-Identifier: GPL-2.0 */
/* Patterns as the kernel's rules. */
#ifndef LTT_RULES_H
#define LTT_RULES_H

#include <linux/ltt.h>
#include <stdint.h>

#include "event/patterns.h"

struct rules {
	char text[LTT_RULES_SIZE_MAX]; /* as struct ltt_start_args wants it */
	uint32_t size;
	unsigned int count;
	uint8_t patterns[LTT_RULES_MAX]; /* the index of each rule's pattern */
};

/*
 * False if there are too many patterns. If there is room for each one's own glob
 * but not for all that it stands for, the later patterns are marked @cut_short.
 */
bool rules_compile(struct rules *rules, struct patterns *patterns);

/* The way back, from only the @text and @size of @rules. */
void rules_decompile(const struct rules *rules, struct patterns *patterns);

/* Sets @matched in the patterns, from the bits in struct ltt_status. */
void rules_mark_matched(const struct rules *rules, uint64_t matched, struct patterns *patterns);

#endif
