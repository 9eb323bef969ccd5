/* SPDX-License-Identifier: GPL-2.0 */
/* Ways to spend time, for the programs of this folder. */
#ifndef WHY_WORK_H
#define WHY_WORK_H

#include <err.h>
#include <stdint.h>
#include <time.h>

#define NS_PER_US 1000

#define MUST(condition)                           \
	do {                                      \
		if (!(condition))                 \
			err(1, "%s", #condition); \
	} while (0)

static inline uint64_t thread_cpu_ns(void)
{
	struct timespec now;

	MUST(!clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now));
	return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

/* By the thread's own clock, so time on another's turn does not count. */
static inline void work_us(long us)
{
	const uint64_t end = thread_cpu_ns() + (uint64_t)us * NS_PER_US;

	while (thread_cpu_ns() < end) {
		for (volatile int i = 0; i < 2000; i++)
			continue;
	}
}

static inline void sleep_us(long us)
{
	const struct timespec time = { us / 1000000, us % 1000000 * NS_PER_US };

	MUST(!nanosleep(&time, NULL));
}

#endif
