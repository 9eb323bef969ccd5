/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_COUNTER_H
#define _LTT_COUNTER_H

#include <linux/compiler.h>
#include <linux/limits.h>
#include <linux/math64.h>
#include <linux/sizes.h>
#include <linux/timekeeping.h>

#include "compat.h"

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

void ltt_counter_read_again(struct ltt_instant *now, u64 narrowest);

/* Returns how many cycles lay between the readings on either side of the clock's. */
static __always_inline u64 ltt_counter_read_once(struct ltt_instant *now)
{
	u64 before = ltt_read_cycles(), width;

	now->ns = ktime_get_ns();
	width = ltt_read_cycles() - before;
	now->cycles = before + width / 2;
	return width;
}

/* Is it more than about a microsecond? */
static inline bool ltt_counter_is_too_wide(u64 width)
{
	return width > ltt_cycles_per_ms() / SZ_1K;
}

/* Interrupts are off, but an NMI or a hypervisor can still come between the readings. */
static __always_inline void ltt_counter_read(struct ltt_instant *now)
{
	u64 width = ltt_counter_read_once(now);

	if (unlikely(ltt_counter_is_too_wide(width)))
		ltt_counter_read_again(now, width);
}

/* Returns the nanoseconds that a cycle took between two moments, times 2^32. */
static inline u64 ltt_counter_rate(const struct ltt_instant *from, const struct ltt_instant *to)
{
	u64 ns = to->ns - from->ns, cycles = to->cycles - from->cycles;

	while (unlikely(ns > U32_MAX)) {
		ns >>= 1;
		cycles >>= 1;
	}
	return div64_u64(ns << 32, cycles ?: 1);
}

#endif /* _LTT_COUNTER_H */
