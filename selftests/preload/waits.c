// SPDX-License-Identifier: GPL-2.0
/*
 * Locks mutexes of each kind, and prints the mutex and the status of each call that had to wait.
 * With an argument, it makes one call of each function that LTTng's wrapper knows.
 */
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define YEARS (1 << 26)

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t held;

static void show(int status)
{
	printf("%p %d\n", (void *)&mutex, status);
}

/* The system call's first argument tells this wait from that at the barrier. */
static int main_thread_waits(void)
{
	char path[64], wanted[64], line[256] = "";
	FILE *file;

	sprintf(path, "/proc/self/task/%d/syscall", getpid());
	sprintf(wanted, "%d %p ", SYS_futex, (void *)&mutex);
	file = fopen(path, "r");
	assert(file && fgets(line, sizeof(line), file));
	fclose(file);
	return !strncmp(line, wanted, strlen(wanted));
}

/* Twice, since the preloaded library's first attempt is a futex call too. */
static void *hold(void *unlocks)
{
	assert(!pthread_mutex_lock(&mutex));
	pthread_barrier_wait(&held);
	for (int seen = 0; seen < 2; usleep(10000))
		seen += main_thread_waits();
	if (unlocks)
		pthread_mutex_unlock(&mutex);
	return NULL;
}

static pthread_t start_holder(void *unlocks)
{
	pthread_t thread;

	assert(!pthread_create(&thread, NULL, hold, unlocks));
	pthread_barrier_wait(&held);
	return thread;
}

static int lock(int how, time_t seconds)
{
	struct timespec until;

	clock_gettime(how == 1 ? CLOCK_REALTIME : CLOCK_MONOTONIC, &until);
	until.tv_sec += seconds;
	if (!how)
		return pthread_mutex_lock(&mutex);
	return how == 1 ? pthread_mutex_timedlock(&mutex, &until) :
			  pthread_mutex_clocklock(&mutex, CLOCK_MONOTONIC, &until);
}

static void lock_plain(int how)
{
	pthread_t holder;

	assert(!lock(how, 0) && !pthread_mutex_unlock(&mutex));
	holder = start_holder(&mutex);
	errno = EDOM;
	assert(!lock(how, YEARS) && errno == EDOM);
	show(0);
	pthread_join(holder, NULL);
	if (how) {
		assert(lock(how, 0) == ETIMEDOUT);
		show(ETIMEDOUT);
	}
	pthread_mutex_unlock(&mutex);
}

static void remake(int type, int robust)
{
	pthread_mutexattr_t attributes;

	pthread_mutexattr_init(&attributes);
	pthread_mutexattr_settype(&attributes, type);
	pthread_mutexattr_setrobust(&attributes, robust);
	assert(!pthread_mutex_init(&mutex, &attributes));
}

static void lock_other_kinds(void)
{
	pthread_t holder;

	assert(pthread_mutex_clocklock(&mutex, CLOCK_THREAD_CPUTIME_ID, &(struct timespec){}) ==
	       EINVAL);
	remake(PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_STALLED);
	assert(!lock(0, 0) && lock(0, 0) == EDEADLK && !pthread_mutex_unlock(&mutex));
	remake(PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_STALLED);
	assert(!lock(0, 0) && !lock(0, 0));
	assert(!pthread_mutex_unlock(&mutex) && !pthread_mutex_unlock(&mutex));
	assert(pthread_mutex_unlock(&mutex) == EPERM);

	remake(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_ROBUST);
	holder = start_holder(NULL);
	assert(lock(0, 0) == EOWNERDEAD);
	show(EOWNERDEAD);
	pthread_join(holder, NULL);
	pthread_mutex_unlock(&mutex);
	assert(lock(1, 1) == ENOTRECOVERABLE && lock(0, 0) == ENOTRECOVERABLE);
}

int main(int argc, char **argv)
{
	(void)argv;
	if (argc > 1) {
		printf("%p\n", (void *)&mutex);
		return lock(0, 0) || pthread_mutex_trylock(&mutex) != EBUSY ||
		       pthread_mutex_unlock(&mutex);
	}
	pthread_barrier_init(&held, NULL, 2);
	for (int how = 0; how < 3; how++)
		lock_plain(how);
	lock_other_kinds();
	return 0;
}
