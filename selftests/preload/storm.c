// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: storm PLUGIN. Threads allocate, lock and recurse under a timer's signals, while the main
 * thread forks and loads a plugin. It prints how often step() and tick() were called.
 */
#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define NUM_THREADS 3
#define NUM_STEPS 5000
#define NUM_FORKS 30
/* More than the library keeps track of */
#define DEPTH 9000

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static unsigned long steps;
static atomic_ulong ticks;

static void tick(int signal)
{
	(void)signal;
	ticks++;
}

static void step(void)
{
	void *memory = malloc(100);

	pthread_mutex_lock(&mutex);
	steps++;
	pthread_mutex_unlock(&mutex);
	free(memory);
}

static int descend(int depth)
{
	return depth ? descend(depth - 1) + 1 : 0;
}

static void *work(void *unused)
{
	for (int i = 0; i < NUM_STEPS; i++)
		step();
	assert(descend(DEPTH) == DEPTH);
	return unused;
}

static void load(const char *path)
{
	void *plugin = dlopen(path, RTLD_NOW);

	assert(plugin);
	dlclose(plugin);
}

int main(int argc, char **argv)
{
	pthread_t threads[NUM_THREADS];
	int status;

	assert(argc == 2);
	signal(SIGALRM, tick);
	setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 2000 }, { 0, 2000 } }, NULL);
	for (int i = 0; i < NUM_THREADS; i++)
		assert(!pthread_create(&threads[i], NULL, work, NULL));
	for (int i = 0; i < NUM_FORKS; i++) {
		load(argv[1]);
		if (!fork()) {
			load(argv[1]);
			_exit(0);
		}
		assert(wait(&status) > 0 && !status);
	}
	for (int i = 0; i < NUM_THREADS; i++)
		pthread_join(threads[i], NULL);
	signal(SIGALRM, SIG_IGN);
	printf("%lu %lu\n", steps, ticks);
	return 0;
}
