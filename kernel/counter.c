// SPDX-License-Identifier: GPL-2.0
/*
 * The CPU's counter, with which programs stamp the events in a lane. It is read together
 * with the clock when a lane is opened and when it is collected, and the times between are
 * interpolated. That needs no calibration, and follows NTP and a hypervisor's clock.
 */
#include <linux/math64.h>
#include <linux/pvclock_gtod.h>
#include <linux/timekeeper_internal.h>
#include <linux/timekeeping.h>

#include "compat.h"
#include "counter.h"

#define READ_ATTEMPTS 4

bool ltt_counter_steady __read_mostly;

/* The counter is good enough for a program exactly when it is for the vDSO. */
static int clock_updated(struct notifier_block *block, unsigned long was_set, void *data)
{
	const struct timekeeper *timekeeper = data;
	bool steady = ltt_vdso_reads_counter(timekeeper->tkr_mono.clock);

	if (steady != ltt_counter_is_steady())
		WRITE_ONCE(ltt_counter_steady, steady);
	return NOTIFY_DONE;
}

static struct notifier_block clock_notifier = { .notifier_call = clock_updated };

/* Registering calls the notifier at once. */
int ltt_counter_watch(void)
{
	return pvclock_gtod_register_notifier(&clock_notifier);
}

void ltt_counter_unwatch(void)
{
	pvclock_gtod_unregister_notifier(&clock_notifier);
}

/*
 * Interrupts are off, but an NMI or a hypervisor can still come between the two readings.
 * So the counter is read on both sides of the clock, and again if that took a microsecond.
 */
void ltt_counter_read(struct ltt_instant *now)
{
	unsigned int attempts = READ_ATTEMPTS;
	u64 narrowest = U64_MAX;

	do {
		u64 before = ltt_read_cycles();
		u64 ns = ktime_get_ns();
		u64 width = ltt_read_cycles() - before;

		if (width <= narrowest) {
			narrowest = width;
			now->cycles = before + width / 2;
			now->ns = ns;
		}
	} while (unlikely(narrowest > ltt_cycles_per_ms() / USEC_PER_MSEC) && --attempts);
}

/* Returns the nanoseconds that a cycle took between two moments, times 2^32. */
u64 ltt_counter_rate(const struct ltt_instant *from, const struct ltt_instant *to)
{
	u64 ns = to->ns - from->ns;
	unsigned int excess = fls(upper_32_bits(ns));

	return div64_u64(ns >> excess << 32, ((to->cycles - from->cycles) >> excess) ?: 1);
}
