// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: wakeups-TRACER threads|alone
 *
 * Two tasks on one CPU wake each other in turn. With "threads" they are threads, and each
 * writes four events whenever it has woken. With "alone" the second is a process that writes
 * none. Prints the nanoseconds for each wake-up of a writer, and how many events there were.
 */
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>

#include "../abi/pin.h"
#include "clock.h"
#include "tracer.h"

#define WARM_ROUNDS 500
#define ROUNDS 10000
#define EVENTS 4
#define SIZE 16

static int turns[2];

static void take_turns(int self, int rounds, int events)
{
	static const uint8_t payload[SIZE];
	eventfd_t value;

	while (rounds--) {
		if (eventfd_read(turns[self], &value))
			err(1, "read");
		tracer_write(payload, SIZE, events);
		if (eventfd_write(turns[!self], 1))
			err(1, "write");
	}
}

static void *second_thread(void *unused)
{
	take_turns(1, WARM_ROUNDS + ROUNDS, EVENTS);
	return unused;
}

static void start_second(int writers)
{
	pthread_t thread;
	pid_t child;

	if (writers == 2) {
		errno = pthread_create(&thread, NULL, second_thread, NULL);
		if (errno)
			err(1, "pthread_create");
		return;
	}
	child = fork();
	if (child < 0)
		err(1, "fork");
	if (!child) {
		take_turns(1, WARM_ROUNDS + ROUNDS, 0);
		_exit(0);
	}
}

int main(int argc, char **argv)
{
	uint64_t start, time;
	eventfd_t last;
	int writers;

	if (argc != 2 || (strcmp(argv[1], "threads") && strcmp(argv[1], "alone")))
		errx(2, "usage: wakeups-TRACER threads|alone");
	writers = strcmp(argv[1], "alone") ? 2 : 1;
	turns[0] = eventfd(1, 0);
	turns[1] = eventfd(0, 0);
	tracer_open(SIZE);
	pin_to_cpu(0);
	/* Nothing else then runs, and each wake-up is one switch. */
	if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }))
		err(1, "sched_setscheduler");
	start_second(writers);

	take_turns(0, WARM_ROUNDS, EVENTS);
	start = clock_ns();
	take_turns(0, ROUNDS, EVENTS);
	time = clock_ns() - start;
	if (eventfd_read(turns[0], &last))
		err(1, "read");
	printf("%.2f %d\n", (double)time / writers / ROUNDS,
	       writers * (WARM_ROUNDS + ROUNDS) * EVENTS);
	return 0;
}
