// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: actor STEP...
 *
 *   span NAME STEP... end   does those inside test:act, and then writes test:clocks
 *   times N STEP... end     does those N times
 *   work US, sleep US       spends that time
 *   call US                 waits for a thread of its own, which works for that time
 *   hog                     starts a thread that wants the CPU for good
 *   cpu N                   moves to that CPU
 *   pause                   prints a line, and waits for one
 */
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <ltt/trace.h>

#include "work.h"

/* What the kernel has accounted to this thread. */
struct clocks {
	uint64_t cpu, ran, waited;
};

static int questions[2], answers[2], schedstat;

static char **perform(char **step);

/* Reading the CPU clock brings schedstat up to date. */
static struct clocks read_clocks(void)
{
	struct clocks clocks = { .cpu = thread_cpu_ns() };
	char text[80] = "";

	MUST(pread(schedstat, text, sizeof(text) - 1, 0) > 0);
	MUST(sscanf(text, "%" SCNu64 " %" SCNu64, &clocks.ran, &clocks.waited) == 2);
	return clocks;
}

static char **perform_in_span(const char *name, char **step, struct clocks *before,
			      struct clocks *after)
{
	ltt_span(test, act, name);

	*before = read_clocks();
	step = perform(step);
	*after = read_clocks();
	return step;
}

static char **measure(const char *name, char **step)
{
	uint64_t cpu_ns, ran_ns, waited_ns;
	struct clocks before, after;

	step = perform_in_span(name, step, &before, &after);
	cpu_ns = after.cpu - before.cpu;
	ran_ns = after.ran - before.ran;
	waited_ns = after.waited - before.waited;
	ltt_mark(test, clocks, name, cpu_ns, ran_ns, waited_ns);
	return step;
}

static char **repeat(long count, char **step)
{
	while (--count > 0)
		perform(step);
	return perform(step);
}

static void start_thread(void *(*run)(void *))
{
	pthread_t thread;

	MUST(!pthread_create(&thread, NULL, run, NULL));
}

static void *answer(void *unused)
{
	long us;

	MUST(!prctl(PR_SET_NAME, "helper"));
	while (read(questions[0], &us, sizeof(us)) > 0) {
		work_us(us);
		MUST(write(answers[1], "", 1) == 1);
	}
	return unused;
}

/* The thread starts at the first call, and so on the CPU that was chosen by then. */
static void call(long us)
{
	if (!answers[1]) {
		MUST(!pipe(questions) && !pipe(answers));
		start_thread(answer);
	}
	MUST(write(questions[1], &us, sizeof(us)) > 0 && read(answers[0], &us, 1) == 1);
}

static void *hog(void *unused)
{
	MUST(!prctl(PR_SET_NAME, "hog"));
	for (;;)
		work_us(1000000);
	return unused;
}

static void move_to(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	MUST(!sched_setaffinity(0, sizeof(set), &set));
}

static void pause_for_line(void)
{
	char line[80];

	MUST(puts("paused") > 0 && !fflush(stdout) && fgets(line, sizeof(line), stdin));
}

/* Returns the step after the one that it did. */
static char **perform_one(const char *verb, char **rest)
{
	if (!strcmp(verb, "hog")) {
		start_thread(hog);
		return rest;
	}
	if (!strcmp(verb, "pause")) {
		pause_for_line();
		return rest;
	}
	if (!*rest)
		errx(2, "'%s' lacks its argument", verb);
	if (!strcmp(verb, "span"))
		return measure(*rest, rest + 1);
	if (!strcmp(verb, "times"))
		return repeat(atol(*rest), rest + 1);
	if (!strcmp(verb, "work"))
		work_us(atol(*rest));
	else if (!strcmp(verb, "sleep"))
		sleep_us(atol(*rest));
	else if (!strcmp(verb, "call"))
		call(atol(*rest));
	else if (!strcmp(verb, "cpu"))
		move_to(atoi(*rest));
	else
		errx(2, "there is no step '%s'", verb);
	return rest + 1;
}

/* Returns the step after "end". */
static char **perform(char **step)
{
	while (*step && strcmp(*step, "end"))
		step = perform_one(*step, step + 1);
	return *step ? step + 1 : step;
}

int main(int argc, char **argv)
{
	schedstat = open("/proc/self/schedstat", O_RDONLY);
	MUST(argc > 1 && schedstat >= 0);
	perform(argv + 1);
	return 0;
}
