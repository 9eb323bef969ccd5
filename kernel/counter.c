// SPDX-License-Identifier: GPL-2.0
/*
 * The CPU's counter, with which programs stamp the events in a lane. It is read together
 * with the clock when a lane is opened and when it is collected, and the times between are
 * interpolated. That needs no calibration, and follows NTP and a hypervisor's clock.
 */
#include <linux/pvclock_gtod.h>
#include <linux/timekeeper_internal.h>

#include "counter.h"

#define READ_ATTEMPTS 4

bool ltt_counter_steady __read_mostly;

/*
 * The counter is good enough for a program when it is for the vDSO. A lane's deadline
 * also needs its frequency, which some firmware does not tell.
 */
static int clock_updated(struct notifier_block *block, unsigned long was_set, void *data)
{
	const struct timekeeper *timekeeper = data;
	bool steady = ltt_vdso_reads_counter(timekeeper->tkr_mono.clock) && ltt_cycles_per_ms();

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
 * Under lockdep, ktime_get() itself can be too slow. The fast variant of the clock is not, but
 * it can go back. So it only tells what the counter was at the time that ktime_get() gave.
 * Returns by how many cycles that may be wrong.
 */
static u64 read_with_fast_clock(struct ltt_instant *now)
{
	u64 before, width;
	s64 lag;

	now->ns = ktime_get_ns();
	before = ltt_read_cycles();
	lag = ktime_get_mono_fast_ns() - now->ns;
	width = ltt_read_cycles() - before;
	lag = div_s64(lag * ltt_cycles_per_ms(), NSEC_PER_MSEC);
	now->cycles = before + width / 2 - lag;
	/* adjtimex() can slew the clock by a tenth of the counter's nominal rate. */
	return width + abs(lag) / 8;
}

/* For ltt_counter_read(), whose own try took @narrowest cycles */
void ltt_counter_read_again(struct ltt_instant *now, u64 narrowest)
{
	unsigned int attempts = READ_ATTEMPTS;

	while (--attempts && ltt_counter_is_too_wide(narrowest)) {
		struct ltt_instant again;
		u64 width = read_with_fast_clock(&again);

		if (width < narrowest) {
			narrowest = width;
			*now = again;
		}
	}
}
