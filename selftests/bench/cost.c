// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: cost-TRACER [-a | -t] [-s] [-b BATCHES] [-w BYTES] SIZE
 *
 * Prints the nanoseconds per event, as the mean and as the best batch, and then how
 * many events it wrote in all. Between batches it rests, for the recorder.
 *
 *   -a  alone: nothing else runs on the CPU during a batch
 *   -t  together: all else runs first, and there is no rest. On one CPU, the time
 *       then includes the recorder's.
 *   -s  have a second thread, which sleeps
 *   -w  first write enough to fill a buffer of this size, so that it is mapped
 */
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "clock.h"
#include "tracer.h"

/* A batch takes about a quarter of a recorder's default buffer. */
#define BATCH_BYTES (512 << 10)
#define HEADER_MIN 12
#define HEADER_TYPICAL 32
#define REST_US 30000
#define REST_US_MAX 1000000
#define RETRIES_MAX 20

struct run {
	size_t size;
	uint64_t batch_events;
	useconds_t rest_us;
	uint64_t written;
};

static void set_policy(int policy)
{
	struct sched_param param = { sched_get_priority_min(policy) };

	if (sched_setscheduler(0, policy, &param))
		err(1, "sched_setscheduler");
}

static void *sleep_for_ever(void *unused)
{
	pause();
	return unused;
}

static void start_sleeper(void)
{
	pthread_t thread;

	errno = pthread_create(&thread, NULL, sleep_for_ever, NULL);
	if (errno)
		err(1, "pthread_create");
}

static long count_sleeps(void)
{
	struct rusage usage;

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_nvcsw;
}

/* Returns 0 if the writer slept, as for room in a buffer: that time is not the event's. */
static uint64_t try_batch(struct run *run)
{
	static const uint8_t payload[PAYLOAD_MAX] __attribute__((aligned(64))) =
		"/a/path/of/sixty-four/characters/as/a/server/might/well/log.html";
	uint64_t start, end;
	long sleeps;

	if (run->rest_us)
		usleep(run->rest_us);
	sleeps = count_sleeps();
	start = clock_ns();
	tracer_write(payload, run->size, run->batch_events);
	end = clock_ns();
	run->written += run->batch_events;
	return count_sleeps() == sleeps ? end - start : 0;
}

static uint64_t time_batch(struct run *run)
{
	for (int attempt = 0; attempt < RETRIES_MAX; attempt++) {
		uint64_t time = try_batch(run);

		if (time)
			return time;
		/* The recorder is behind. */
		run->rest_us = MIN(4 * run->rest_us, REST_US_MAX);
	}
	errx(1, "the writer had to wait in every batch");
}

int main(int argc, char **argv)
{
	uint64_t batches = 4, warm_bytes = 0, sum = 0, best = UINT64_MAX;
	struct run run = { .rest_us = REST_US };
	int option, policy = SCHED_OTHER;

	while ((option = getopt(argc, argv, "atsb:w:")) != -1) {
		if (option == 'a' || option == 't')
			policy = option == 'a' ? SCHED_FIFO : SCHED_IDLE;
		else if (option == 's')
			start_sleeper();
		else if (option == 'b')
			batches = atoi(optarg);
		else if (option == 'w')
			warm_bytes = atoi(optarg);
		else
			return 2;
	}
	if (optind != argc - 1 || !batches)
		errx(2, "usage: cost-TRACER [-a | -t] [-s] [-b BATCHES] [-w BYTES] SIZE");
	run.size = atoi(argv[optind]);
	if (run.size != 0 && run.size != 16 && run.size != STRING_PAYLOAD && run.size != 256 &&
	    run.size != PAYLOAD_MAX)
		errx(2, "SIZE is 0, 16, %d, 256 or %d", STRING_PAYLOAD, PAYLOAD_MAX);
	run.batch_events = BATCH_BYTES / (run.size + HEADER_TYPICAL);

	tracer_open(run.size);
	do {
		try_batch(&run);
	} while (run.written * (run.size + HEADER_MIN) < warm_bytes);

	if (policy != SCHED_OTHER)
		set_policy(policy);
	if (policy == SCHED_IDLE)
		run.rest_us = 0;
	time_batch(&run);
	for (uint64_t i = 0; i < batches; i++) {
		uint64_t time = time_batch(&run);

		sum += time;
		best = MIN(time, best);
	}
	printf("%.2f %.2f %" PRIu64 "\n", (double)sum / batches / run.batch_events,
	       (double)best / run.batch_events, run.written);
	return 0;
}
