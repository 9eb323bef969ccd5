// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: pair-TRACER threads|processes
 *
 * Prints how many times one writer's rate two writers on two CPUs reach, then the same for
 * getppid(), and then how many events it wrote in all. Each figure is the median of many
 * rounds. getppid() shares nothing, and takes turns with the tracer, so it shows what the
 * machine allowed at the time.
 */
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../abi/pin.h"
#include "clock.h"
#include "tracer.h"

#define ROUNDS 201
#define EVENTS 20000
#define SIZE 16

static pthread_barrier_t *barrier;

static void write_events(void)
{
	static const uint8_t payload[SIZE];

	tracer_write(payload, SIZE, EVENTS);
}

static void call_getppid(void)
{
	for (int i = 0; i < EVENTS; i++)
		(void)getppid();
}

static void work_in_step(void (*work)(void))
{
	pthread_barrier_wait(barrier);
	work();
	pthread_barrier_wait(barrier);
}

static void *second_writer(void *unused)
{
	pin_to_cpu(1);
	for (int round = 0; round < ROUNDS; round++) {
		work_in_step(write_events);
		work_in_step(call_getppid);
	}
	return unused;
}

static void create_barrier(void)
{
	pthread_barrierattr_t shared;

	barrier = mmap(NULL, sizeof(*barrier), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
		       -1, 0);
	if (barrier == MAP_FAILED)
		err(1, "mmap");
	pthread_barrierattr_init(&shared);
	pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
	pthread_barrier_init(barrier, &shared, 2);
}

static void start_second(const char *kind)
{
	pthread_t thread;
	pid_t child;

	if (!strcmp(kind, "threads")) {
		errno = pthread_create(&thread, NULL, second_writer, NULL);
		if (errno)
			err(1, "pthread_create");
		return;
	}
	child = fork();
	if (child < 0)
		err(1, "fork");
	if (!child) {
		second_writer(NULL);
		_exit(0);
	}
}

static double gain_of_two(void (*work)(void))
{
	uint64_t start = clock_ns(), middle;

	work();
	middle = clock_ns();
	work_in_step(work);
	return 2.0 * (middle - start) / (clock_ns() - middle);
}

static int compare(const void *left, const void *right)
{
	const double *a = left, *b = right;

	return (*a > *b) - (*a < *b);
}

static double median(double gains[ROUNDS])
{
	qsort(gains, ROUNDS, sizeof(*gains), compare);
	return gains[ROUNDS / 2];
}

int main(int argc, char **argv)
{
	double tracer[ROUNDS], control[ROUNDS];

	if (argc != 2 || (strcmp(argv[1], "threads") && strcmp(argv[1], "processes")))
		errx(2, "usage: pair-TRACER threads|processes");
	tracer_open(SIZE);
	create_barrier();
	start_second(argv[1]);
	pin_to_cpu(0);
	for (int round = 0; round < ROUNDS; round++) {
		tracer[round] = gain_of_two(write_events);
		control[round] = gain_of_two(call_getppid);
	}
	wait(NULL);
	printf("%.2f %.2f %d\n", median(tracer), median(control), 3 * ROUNDS * EVENTS);
	return 0;
}
