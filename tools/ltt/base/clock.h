/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_CLOCK_H
#define LTT_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND UINT64_C(1000000000)
/* An earlier time counts from a machine's boot, and not from 1970. */
#define LONGEST_UPTIME (20 * 365 * 86400 * (int64_t)NS_PER_SECOND)

/* CLOCK_MONOTONIC, in nanoseconds. */
static inline uint64_t clock_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

#endif
