// SPDX-License-Identifier: GPL-2.0
/* Usage: calls PLUGIN... It enters and leaves functions in every way; calls.expected has the tree. */
#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define noinline __attribute__((noinline))

static jmp_buf place;

static noinline void leaf(void)
{
	assert(errno == EDOM);
}

static inline void inlined(void)
{
	leaf();
}

static noinline void jump(void)
{
	longjmp(place, 1);
}

static noinline void jumped_over(void)
{
	jump();
}

/* Its frame reaches lower than those of the functions that were left. */
static noinline void after_jump(void)
{
	volatile char room[200] = "";

	(void)room[0];
}

static noinline void catch_twice(void)
{
	for (volatile int i = 0; i < 2; i++) {
		if (!setjmp(place))
			jumped_over();
	}
	after_jump();
}

static noinline void catch_and_return(void)
{
	if (!setjmp(place))
		jumped_over();
}

static void handler(int signal)
{
	(void)signal;
	leaf();
}

static noinline void interrupted(void)
{
	raise(SIGUSR1);
	leaf();
}

static noinline void quit_thread(void)
{
	pthread_exit(NULL);
}

static void *thread_main(void *unused)
{
	quit_thread();
	return unused;
}

static noinline void never_return(void)
{
	_exit(0);
}

static noinline void spawn(void)
{
	if (!fork()) {
		leaf();
		exit(0);
	}
	wait(NULL);
#ifdef __x86_64__
	if (!vfork())
		never_return();
	wait(NULL);
#endif
	errno = EDOM;
	leaf();
}

/* As a rule, each gets the addresses of the one before. */
static noinline void use_plugin(const char *path)
{
	void *plugin = dlopen(path, RTLD_NOW);

	((void (*)(void))dlsym(plugin, "plugin_run"))();
	dlclose(plugin);
}

static noinline void finish(void)
{
	exit(0);
}

int main(int argc, char **argv)
{
	/* It lies above the frames of all that the handler interrupts. */
	char signal_stack[1 << 16];
	pthread_t thread;

	sigaltstack(&(stack_t){ .ss_sp = signal_stack, .ss_size = sizeof(signal_stack) }, NULL);
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_ONSTACK },
		  NULL);
	errno = EDOM;
	inlined();
	catch_twice();
	catch_and_return();
	interrupted();
	pthread_create(&thread, NULL, thread_main, NULL);
	pthread_join(thread, NULL);
	spawn();
	for (int i = 1; i < argc; i++)
		use_plugin(argv[i]);
	finish();
}
