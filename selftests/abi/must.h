/* SPDX-License-Identifier: GPL-2.0 */
/* Checks for helpers, threads and children, where the harness's own cannot be used. */
#ifndef ABI_MUST_H
#define ABI_MUST_H

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static inline __attribute__((noreturn)) void must_fail(const char *file, int line, const char *text)
{
	dprintf(STDOUT_FILENO, "# %s:%d: failed: %s (errno %d)\n", file, line, text, errno);
	_exit(1);
}

static inline void must_equal(const char *file, int line, const char *text, long long expected,
			      long long actual)
{
	if (expected == actual)
		return;
	dprintf(STDOUT_FILENO, "# expected %lld, got %lld\n", expected, actual);
	must_fail(file, line, text);
}

#define must(condition) ((condition) ? (void)0 : must_fail(__FILE__, __LINE__, #condition))
#define must_eq(expected, actual) must_equal(__FILE__, __LINE__, #actual, expected, actual)

static inline time_t must_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec;
}

/* Waits for what another process or the kernel will soon bring about. */
#define eventually(condition)                                                    \
	for (time_t deadline = must_seconds() + 300; !(condition); usleep(1000)) \
	(must_seconds() < deadline ? (void)0 : must_fail(__FILE__, __LINE__, #condition))

#endif
