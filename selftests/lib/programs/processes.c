// SPDX-License-Identifier: GPL-2.0
/* What daemons do to their own process, with tracepoints in between. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ltt/ltt.h>
#include <ltt/trace.h>

#include "expect.h"

/* Too long to be copied together, so it takes the other way into the kernel. */
#define LONG_TEXT 1000

static char long_text[LONG_TEXT + 1];

static void wait_for(pid_t child)
{
	int status;

	EXPECT(waitpid(child, &status, 0) == child && !status);
}

static void daemonise(void)
{
	int done[2];
	char byte;

	EXPECT(!pipe(done));
	if (!fork()) {
		pid_t parent = getpid();

		EXPECT(setsid() > 0);
		if (fork())
			_exit(0);
		while (getppid() == parent)
			sched_yield();
		ltt_mark(process, daemon, getpid());
		_exit(0);
	}
	close(done[1]);
	EXPECT(!read(done[0], &byte, 1));
}

static void children(void)
{
	char *before = lines_with(FACILITIES, "name=process");

	for (int n = 0; n < 1000; n++) {
		pid_t child = fork();

		if (!child) {
			ltt_mark(process, child, n);
			/* Or the comparison below would say nothing of reference counts. */
			EXPECT(n || strcmp(before, lines_with(FACILITIES, "name=process")));
			_exit(0);
		}
		wait_for(child);
	}
	EXPECT(!strcmp(before, lines_with(FACILITIES, "name=process")));
}

static void close_all(void)
{
	const int num_files = 16;
	struct stat status;

	for (int round = 0; round < 2; round++) {
		closefrom(0);
		/* The library must leave the standard numbers free. */
		if (round)
			ltt_mark(process, closed, long_text);
		/* cppcheck-suppress leakReturnValNotUsed */
		EXPECT(open("own", O_RDWR | O_CREAT, 0600) == 0);
		for (int fd = 1; fd < num_files; fd++)
			EXPECT(dup2(0, fd) == fd);

		if (round)
			ltt_mark(process, reused, long_text);
		else
			ltt_mark(process, reused, round);
		for (int fd = 0; fd < num_files; fd++)
			EXPECT(!fstat(fd, &status) && S_ISREG(status.st_mode) && !status.st_size);
	}
}

static void unshare_user(void)
{
	ltt_mark(process, unshare, 1);
	EXPECT(!unshare(CLONE_NEWUSER));
	ltt_mark(process, unshare, 2);
}

static volatile sig_atomic_t num_signals;

/* Every few times it closes the device, as if under the feet of the tracepoint it interrupts. */
static void on_signal(int number)
{
	int saved = errno;

	if (num_signals % 4 == 0)
		closefrom(STDERR_FILENO + 1);
	errno = number;
	ltt_mark(process, handler, long_text + num_signals % 2 * (LONG_TEXT - 1));
	if (errno != number)
		_exit(3);
	errno = saved;
	num_signals++;
}

/* One signal at a time: on a slow machine, a periodic one would leave the loop no time. */
static void signals(void)
{
	const struct itimerval soon = { .it_value.tv_usec = 1000 };
	int n = 0;

	signal(SIGALRM, on_signal);
	for (int round = 0; round < 100; round++) {
		EXPECT(!setitimer(ITIMER_REAL, &soon, NULL));
		errno = EDOM;
		do {
			ltt_mark(process, loop, n);
			n++;
		} while (num_signals == round);
		EXPECT(errno == EDOM);
	}
	printf("%d %d\n", n, num_signals);
}

static void *write_and_close(void *unused)
{
	for (int n = 0; n < 2000; n++) {
		ltt_mark(process, thread, n);
		if (n % 50 == 0)
			closefrom(STDERR_FILENO + 1);
	}
	return unused;
}

/* A child must be able to trace, whatever the other threads were doing at the fork. */
static void fork_among_threads(void)
{
	pthread_t threads[2];

	for (int i = 0; i < 2; i++)
		EXPECT(!pthread_create(&threads[i], NULL, write_and_close, NULL));
	for (int n = 0; n < 20; n++) {
		pid_t child = fork();

		if (!child) {
			ltt_mark(process, child, n);
			_exit(0);
		}
		wait_for(child);
	}
	for (int i = 0; i < 2; i++)
		pthread_join(threads[i], NULL);
}

/* Holds a typed and an untyped facility until its input ends. */
static void linger(void)
{
	static const struct ltt_facility_info info = {
		"raw\033[31m", 3, 0, 0, sizeof(int), sizeof(long), sizeof(void *), sizeof(size_t),
	};
	uint32_t id;

	EXPECT(!ltt_register_generic(&info, &id));
	puts("ready");
	fflush(stdout);
	EXPECT(getchar() == EOF);
}

static __attribute__((constructor)) void before_main(void)
{
	ltt_mark(life, constructor);
}

static __attribute__((destructor)) void after_main(void)
{
	ltt_mark(life, destructor);
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "daemon", daemonise }, { "children", children },
		{ "close", close_all },	 { "unshare", unshare_user },
		{ "signals", signals },	 { "threads", fork_among_threads },
		{ "linger", linger },	 {},
	};

	(void)argc;
	memset(long_text, 'x', LONG_TEXT);
	return run_scenario(scenarios, argv);
}
