// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: launch PROGRAM
 *
 * Prints the median of the nanoseconds from starting PROGRAM to its exit.
 */
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"

#define RUNS 15

static int compare_times(const void *a, const void *b)
{
	uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;

	return (x > y) - (x < y);
}

int main(int argc, char **argv)
{
	uint64_t times[RUNS];

	if (argc != 2)
		errx(2, "usage: launch PROGRAM");
	for (int i = 0; i < RUNS; i++) {
		uint64_t start = clock_ns();
		int status;
		pid_t child;

		errno = posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ);
		if (errno)
			err(1, "%s", argv[1]);
		if (waitpid(child, &status, 0) < 0 || status)
			errx(1, "%s failed", argv[1]);
		times[i] = clock_ns() - start;
	}
	qsort(times, RUNS, sizeof(*times), compare_times);
	printf("%" PRIu64 "\n", times[RUNS / 2]);
	return 0;
}
