// SPDX-License-Identifier: MIT
/* The calls by which a program tells LTTng-UST of its threads, forks and identity. */
#include <signal.h>
#include <stddef.h>

#include <lttng/ust-fork.h>
#include <lttng/ust-thread.h>

void lttng_ust_before_fork(sigset_t *saved)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, saved);
}

void lttng_ust_after_fork_parent(sigset_t *saved)
{
	sigprocmask(SIG_SETMASK, saved, NULL);
}

void lttng_ust_after_fork_child(sigset_t *saved)
{
	lttng_ust_after_fork_parent(saved);
}

/* The library keeps nothing for a thread, and the kernel gives each event its context. */
static void nothing_to_do(void)
{
}

#define NEEDLESS __attribute__((alias("nothing_to_do")))

/* The stand-in for liblttng-ust has one that does more. */
__attribute__((weak)) void lttng_ust_init_thread(void) NEEDLESS;
void lttng_ust_after_setns(void) NEEDLESS;
void lttng_ust_after_unshare(void) NEEDLESS;
void lttng_ust_after_setuid(void) NEEDLESS;
void lttng_ust_after_seteuid(void) NEEDLESS;
void lttng_ust_after_setreuid(void) NEEDLESS;
void lttng_ust_after_setresuid(void) NEEDLESS;
void lttng_ust_after_setgid(void) NEEDLESS;
void lttng_ust_after_setegid(void) NEEDLESS;
void lttng_ust_after_setregid(void) NEEDLESS;
void lttng_ust_after_setresgid(void) NEEDLESS;
