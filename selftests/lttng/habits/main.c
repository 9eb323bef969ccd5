// SPDX-License-Identifier: GPL-2.0
/* The tracepoints are defined in a library whose symbols are hidden by default. */
#define _POSIX_C_SOURCE 200809L
#include <sys/wait.h>

#include <lttng/ust-fork.h>
#include <lttng/ust-thread.h>

#include "habits/tp.h"

static int is_blocked(int number)
{
	sigset_t mask;

	sigprocmask(SIG_BLOCK, NULL, &mask);
	return sigismember(&mask, number);
}

static void fork_by_hand(void)
{
	sigset_t saved;
	int during;

	lttng_ust_before_fork(&saved);
	during = is_blocked(SIGUSR1);
	if (!fork()) {
		lttng_ust_after_fork_child(&saved);
		tracepoint(like_habits, bare, during, is_blocked(SIGUSR1));
		exit(0);
	}
	lttng_ust_after_fork_parent(&saved);
	wait(NULL);
	tracepoint(like_habits, bare_instance, during, is_blocked(SIGUSR1));
}

int main(void)
{
	lttng_ust_init_thread();
	lttng_ust_after_setuid();
	tracepoint_disable_destructors();

	fork_by_hand();
	tracepoint(like_habits, nested, 3, 1, 2);
	tracepoint(like_habits, wrapped, 4, 5);
	tracepoint(like_habits, late, 6);
	if (caa_likely(tracepoint_enabled(like_habits, granted)))
		do_tracepoint(like_habits, granted, 5);
	return 0;
}
