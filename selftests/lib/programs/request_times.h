/* SPDX-License-Identifier: GPL-2.0 */
/* A program's own clock, read on both sides of each span's beginning and of its end. */
#ifndef REQUEST_TIMES_H
#define REQUEST_TIMES_H

#include <errno.h>
#include <stdio.h>
#include <time.h>

#define REQUESTS 1000
#define SERVER program_invocation_short_name

enum moment {
	BEFORE_BEGIN,
	AFTER_BEGIN,
	BEFORE_END,
	AFTER_END,
	MOMENTS
};

static long long moments[REQUESTS][MOMENTS];

static inline void note_time(int request, enum moment moment)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	moments[request][moment] = now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* Each request once, in an order that is neither that of their beginnings nor its reverse. */
static inline int shuffled(int n)
{
	return n * 373 % REQUESTS;
}

static inline void print_bounds(void)
{
	for (int n = 0; n < REQUESTS; n++) {
		const long long *at = moments[n];

		printf("{\"server\":\"%s\",\"n\":%d,\"least\":%lld,\"most\":%lld}\n", SERVER, n,
		       at[BEFORE_END] - at[AFTER_BEGIN], at[AFTER_END] - at[BEFORE_BEGIN]);
	}
}

#endif
