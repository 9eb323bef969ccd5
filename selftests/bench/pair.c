// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: pair-TRACER threads|processes
 *
 * Prints how many times one writer's rate two writers on two CPUs reach, and then
 * how many events it wrote in all. One and two take turns, and the best round of
 * each counts, since other work on the machine can only make a round slower.
 */
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../abi/pin.h"
#include "clock.h"
#include "tracer.h"

/* On a shared host, a neighbour can slow one core for ten seconds on end. */
#define ROUNDS 1000
#define EVENTS 20000
#define SIZE 16

static pthread_barrier_t *barrier;

static void write_events(void)
{
	static const uint8_t payload[SIZE];

	tracer_write(payload, SIZE, EVENTS);
}

static void write_in_step(void)
{
	pthread_barrier_wait(barrier);
	write_events();
	pthread_barrier_wait(barrier);
}

static void *second_writer(void *unused)
{
	pin_to_cpu(1);
	for (int round = 0; round < ROUNDS; round++)
		write_in_step();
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

static void keep_best(uint64_t *best, void (*work)(void))
{
	uint64_t start = clock_ns(), time;

	work();
	time = clock_ns() - start;
	if (time < *best)
		*best = time;
}

int main(int argc, char **argv)
{
	uint64_t one = UINT64_MAX, two = UINT64_MAX;

	if (argc != 2 || (strcmp(argv[1], "threads") && strcmp(argv[1], "processes")))
		errx(2, "usage: pair-TRACER threads|processes");
	tracer_open(SIZE);
	create_barrier();
	start_second(argv[1]);
	pin_to_cpu(0);
	for (int round = 0; round < ROUNDS; round++) {
		keep_best(&one, write_events);
		keep_best(&two, write_in_step);
	}
	wait(NULL);
	printf("%.2f %d\n", 2.0 * one / two, 3 * ROUNDS * EVENTS);
	return 0;
}
