// SPDX-License-Identifier: GPL-2.0
/* Typed events for the recording commands to catch. */
#include <ltt/trace.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

#include "../abi/pin.h"
#include "scenario.h"

#define THREADS_MAX 8

/* @check and the length of @text follow from @seq, so that a torn record shows. */
LTT_EVENT(test, flood, LTT_ARGS(uint32_t seq), ltt_u32(seq, seq),
	  ltt_text(text, "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", seq % 32), ltt_u32(check, seq % 9973))
LTT_EVENT(disk, failed, LTT_ARGS(), ltt_level(err))
LTT_EVENT(disk, synced, LTT_ARGS(), ltt_level(info))
LTT_EVENT(net, slow, LTT_ARGS(), ltt_level(warning))
LTT_EVENT(net, sent, LTT_ARGS())

static int64_t now(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void count_up(void)
{
	for (uint32_t seq = 0; seq < first; seq++)
		ltt_mark(test, count, seq);
}

static void *count_in_thread(void *unused)
{
	count_up();
	return unused;
}

/* threads EVENTS_EACH THREADS */
static void threads(void)
{
	pthread_t ids[THREADS_MAX];

	for (size_t i = 0; i < second; i++) {
		if (i == THREADS_MAX || pthread_create(&ids[i], NULL, count_in_thread, NULL))
			errx(EXIT_FAILURE, "cannot start a thread");
	}
	for (size_t i = 0; i < second; i++)
		pthread_join(ids[i], NULL);
}

/* hop EVENTS: each on the other CPU */
static void hop(void)
{
	for (uint32_t seq = 0; seq < first; seq++) {
		pin_to_cpu(seq % 2);
		ltt_mark(test, count, seq);
	}
}

/* flood CPU: until it is killed */
static void flood(void)
{
	pin_to_cpu(first);
	for (uint32_t seq = 0;; seq++)
		ltt_trace(test, flood, seq);
}

/* die EVENTS SIGNAL: on one CPU */
static void die(void)
{
	pin_to_cpu(0);
	count_up();
	kill(getpid(), second);
}

/* An event for each line of input, which it then prints */
static void echo(void)
{
	char buffer[256];
	const char *line = buffer;

	puts("ready");
	while (fgets(buffer, sizeof(buffer), stdin)) {
		buffer[strcspn(buffer, "\n")] = '\0';
		ltt_mark(test, echo, line);
		puts(line);
	}
}

/* Echoes as a daemon, once its parents have gone. Its pid comes first. */
static void daemonise(void)
{
	int parents[2];
	char byte;

	if (pipe(parents) || fork() || setsid() < 0 || fork())
		exit(first);
	close(parents[1]);
	if (read(parents[0], &byte, 1))
		err(EXIT_FAILURE, "read");
	printf("%d\n", getpid());
	echo();
}

/* Writes its last event when told to end. */
static void polite(void)
{
	sigset_t set;
	int signal;

	sigemptyset(&set);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGTERM);
	sigprocmask(SIG_BLOCK, &set, NULL);
	puts("ready");
	signal = sigwaitinfo(&set, NULL);
	ltt_mark(test, goodbye, signal);
	exit(7);
}

static void levels(void)
{
	ltt_trace(disk, failed);
	ltt_trace(disk, synced);
	ltt_trace(net, slow);
	ltt_trace(net, sent);
}

/* Prints the wall clock before and after an event. */
static void wall_clock(void)
{
	int64_t before = now(CLOCK_REALTIME);

	ltt_mark(test, clock);
	printf("%lld %lld\n", (long long)before, (long long)now(CLOCK_REALTIME));
}

/*
 * ping EVENTS PAUSE_MS: its input is what `ltt tail` shows. It writes each event at a
 * random moment within the pause, waits for it, and says how many microseconds that took.
 */
static void time_pings(void)
{
	char line[1024];

	for (unsigned long i = 0; i < first; i++) {
		int64_t start;

		usleep(random() % (1000 * second + 1));
		start = now(CLOCK_MONOTONIC);
		ltt_mark(test, ping);
		if (!fgets(line, sizeof(line), stdin) || !strstr(line, "test:ping"))
			errx(EXIT_FAILURE, "the event was not shown");
		fprintf(stderr, "%lld\n", (long long)(now(CLOCK_MONOTONIC) - start) / 1000);
	}
}

static void *work(void *name)
{
	pthread_setname_np(pthread_self(), name);
	ltt_span(pool, job);
	return NULL;
}

/* Only threads with names of their own write events. */
static void pool(void)
{
	static char *const names[] = { "io-1", "io-2" };
	pthread_t thread;

	for (size_t i = 0; i < 2; i++) {
		if (pthread_create(&thread, NULL, work, names[i]) || pthread_join(thread, NULL))
			errx(EXIT_FAILURE, "cannot run a thread");
	}
}

/* requests COUNT: each ends on the other CPU, and every fourth with an error */
static void requests(void)
{
	for (uint32_t id = 0; id < first; id++) {
		ltt_begin(test, request, id + 1, id);
		ltt_mark(test, step, ltt_u32(seq, id));
		pin_to_cpu(id % 2);
		ltt_end(test, request, id + 1, ltt_int(status, id % 4 ? 200 : 500));
	}
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "count", count_up },	  { "threads", threads },
		{ "hop", hop },		  { "flood", flood },
		{ "die", die },		  { "echo", echo },
		{ "daemon", daemonise },  { "polite", polite },
		{ "levels", levels },	  { "clock", wall_clock },
		{ "ping", time_pings },	  { "pool", pool },
		{ "requests", requests }, {},
	};

	return run_scenario(scenarios, argc, argv);
}
