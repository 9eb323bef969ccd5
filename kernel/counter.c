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

/* For ltt_counter_read(), whose own try took @narrowest cycles */
void ltt_counter_read_again(struct ltt_instant *now, u64 narrowest)
{
	unsigned int attempts = READ_ATTEMPTS;

	while (--attempts && ltt_counter_is_too_wide(narrowest)) {
		struct ltt_instant again;
		u64 width = ltt_counter_read_once(&again);

		if (width < narrowest) {
			narrowest = width;
			*now = again;
		}
	}
}
