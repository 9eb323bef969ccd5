/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_COUNTER_H
#define _LTT_COUNTER_H

#include <linux/compiler.h>
#include <linux/types.h>

/* One moment, by the CPU's counter and by CLOCK_MONOTONIC */
struct ltt_instant {
	u64 cycles;
	u64 ns;
};

extern bool ltt_counter_steady;

/* May programs take time from the counter? It is known only between the next two calls. */
static inline bool ltt_counter_is_steady(void)
{
	return READ_ONCE(ltt_counter_steady);
}

int ltt_counter_watch(void);
void ltt_counter_unwatch(void);

void ltt_counter_read(struct ltt_instant *now);
u64 ltt_counter_rate(const struct ltt_instant *from, const struct ltt_instant *to);

#endif /* _LTT_COUNTER_H */
