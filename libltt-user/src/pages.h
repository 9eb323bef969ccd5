/* SPDX-License-Identifier: MIT */
/*
 * Memory for what is too large for a tracepoint's stack. It is not the heap's, which a signal
 * handler cannot use. Both calls leave errno alone.
 */
#ifndef LTT_PAGES_H
#define LTT_PAGES_H

#include <linux/ltt.h>

/* A payload, and what describes it */
#define LTT_PAGES_SIZE (LTT_PAYLOAD_MAX + sizeof(struct ltt_piece))

/* Returns LTT_PAGES_SIZE bytes, or NULL if there are none. */
void *ltt_pages_get(void);
void ltt_pages_put(void *pages);

#endif /* LTT_PAGES_H */
