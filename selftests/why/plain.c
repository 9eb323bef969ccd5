// SPDX-License-Identifier: GPL-2.0
/*
 * A program with no tracepoints. One thread works for 50 ms. Another is blocked for 100 ms in
 * nanosleep and for 50 ms in poll, whose numbers differ between 32-bit and 64-bit x86.
 * With an argument, it crashes instead.
 */
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "work.h"

static void *work(void *unused)
{
	MUST(!prctl(PR_SET_NAME, "worker"));
	work_us(50000);
	return unused;
}

/* The C library would choose other calls for these. */
static void *rest(void *unused)
{
	const long time[] = { 0, 100000 * NS_PER_US };

	MUST(!prctl(PR_SET_NAME, "sleeper"));
	MUST(!syscall(SYS_nanosleep, time, NULL));
	MUST(!syscall(SYS_poll, NULL, 0, 50));
	return unused;
}

int main(int argc, char **argv)
{
	pthread_t worker, sleeper;

	if (argc > 1)
		return *argv[argc];
	MUST(!pthread_create(&worker, NULL, work, NULL));
	MUST(!pthread_create(&sleeper, NULL, rest, NULL));
	return pthread_join(worker, NULL) || pthread_join(sleeper, NULL);
}
