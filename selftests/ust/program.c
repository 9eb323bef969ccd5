// SPDX-License-Identifier: GPL-2.0
/* Usage: program CASE PROBES...: a program that was built against LTTng, and opens its probes. */
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define LTTNG_UST_TRACEPOINT_DEFINE
#define LTTNG_UST_TRACEPOINT_PROBE_DYNAMIC_LINKAGE
#include "probes.h"

#define LONGEST (17 << 20)

static char **paths;
static void *probes;
static atomic_int inside, may_leave, ticks;

static void *load(const char *path)
{
	return dlopen(path, RTLD_NOW) ?: (errx(1, "%s", dlerror()), NULL);
}

static void number(long n)
{
	lttng_ust_tracepoint(built, number, n);
}

static char *letters(size_t length)
{
	char *text = calloc(1, length + 1);

	return text ? memset(text, 'x', length) : NULL;
}

static int plain(void)
{
	errno = EDOM;
	number(1);
	return errno != EDOM;
}

static int many(void)
{
	for (long i = 0; i < 20000; i++)
		number(i);
	return 0;
}

static int tell(void)
{
	return puts("evaluated");
}

static int evaluate(void)
{
	lttng_ust_tracepoint(built, call, "", tell);
	return 0;
}

/* Writes an event for each line that it reads, and then answers. */
static int serve(void)
{
	char line[32];

	while (fgets(line, sizeof(line), stdin)) {
		number(atol(line));
		dprintf(STDOUT_FILENO, "%s", line);
	}
	return 0;
}

static int reload(void)
{
	void *second = load(paths[1]);

	number(1);
	dlclose(probes);
	number(2);
	dlclose(second);
	number(3);
	probes = load(paths[0]);
	number(4);
	return 0;
}

static int descend(void)
{
	static int depth;
	char text[400];
	const int mine = ++depth;

	memset(text, 'a' + mine, sizeof(text) - 1);
	text[sizeof(text) - 1] = '\0';
	if (mine < 6)
		lttng_ust_tracepoint(built, call, text, descend);
	return mine;
}

static int nest(void)
{
	return descend() != 1;
}

static void tick(int signal)
{
	lttng_ust_tracepoint(built, string, signal == SIGALRM ? "from the handler" : "?");
	ticks++;
}

static int interrupt(void)
{
	struct itimerval timer = { { 0, 2000 }, { 0, 2000 } };
	long count = 0;

	signal(SIGALRM, tick);
	setitimer(ITIMER_REAL, &timer, NULL);
	for (; ticks < 50; count++)
		lttng_ust_tracepoint(built, string, "from the loop");
	signal(SIGALRM, SIG_IGN);
	return printf("%d %ld\n", ticks, count) < 0;
}

static int sizes(void)
{
	static const long lengths[] = { 0, 2100, 65000, 1 << 20, LONGEST, -1, -100, 3 };
	char *text = letters(LONGEST);

	for (size_t i = 0; i < sizeof(lengths) / sizeof(*lengths); i++)
		lttng_ust_tracepoint(built, sized, text, lengths[i]);
	lttng_ust_tracepoint(built, narrow, text, 255);
	lttng_ust_tracepoint(built, narrow, text, 256);
	lttng_ust_tracepoint(built, string, text + LONGEST - 100000);
	free(text);
	return 0;
}

static int linger(void)
{
	inside = 1;
	while (!may_leave)
		usleep(1000);
	usleep(200000);
	return 7;
}

static void *enter(void *unused)
{
	lttng_ust_tracepoint(built, call, "thread", linger);
	return unused;
}

static pthread_t start_lingering(void)
{
	pthread_t thread;

	if (pthread_create(&thread, NULL, enter, NULL))
		errx(1, "no thread");
	while (!inside)
		usleep(1000);
	return thread;
}

/* If dlclose() did not wait, the thread would return into code that is gone. */
static int unload(void)
{
	pthread_t thread = start_lingering();

	may_leave = 1;
	dlclose(probes);
	return pthread_join(thread, NULL);
}

/* The child's exit must not wait for a thread that only the parent has. */
static int fork_child(void)
{
	pthread_t thread = start_lingering();
	int status = 1;

	if (!fork()) {
		alarm(60);
		number(2);
		exit(0);
	}
	wait(&status);
	may_leave = 1;
	return pthread_join(thread, NULL) || status;
}

static int leave(void)
{
	exit(0);
}

static int exit_inside(void)
{
	alarm(60);
	number(1);
	lttng_ust_tracepoint(built, call, "", leave);
	return 1;
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		int (*run)(void);
	} cases[] = {
		{ "plain", plain },	    { "many", many },	     { "evaluate", evaluate },
		{ "serve", serve },	    { "reload", reload },    { "nest", nest },
		{ "interrupt", interrupt }, { "sizes", sizes },	     { "unload", unload },
		{ "fork", fork_child },	    { "exit", exit_inside },
	};

	for (size_t i = 0; argc > 2 && i < sizeof(cases) / sizeof(*cases); i++) {
		if (strcmp(argv[1], cases[i].name))
			continue;
		paths = argv + 2;
		probes = load(paths[0]);
		return cases[i].run();
	}
	errx(2, "usage: program CASE PROBES...");
}
