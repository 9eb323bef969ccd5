// SPDX-License-Identifier: GPL-2.0
#include "control/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"

static const int numbers[] = { SIGINT,	SIGTERM, SIGHUP,  SIGQUIT, SIGALRM,
			       SIGUSR1, SIGUSR2, SIGCHLD, SIGPIPE, SIGXFSZ };
static struct sigaction old_actions[ARRAY_SIZE(numbers)];
static sigset_t old_mask;
static int queue[2] = { -1, -1 };

/* A handler, unlike a signalfd, also breaks a write to a pager that has stopped reading. */
static void enqueue(int signal, siginfo_t *info, void *context __attribute__((unused)))
{
	struct caught caught;
	int saved = errno;

	memset(&caught, 0, sizeof(caught));
	caught.signal = signal;
	caught.by_terminal = info->si_code == SI_KERNEL && signal != SIGHUP;
	/* If the pipe is full, it holds enough to wake us. */
	while (write(queue[1], &caught, sizeof(caught)) < 0 && errno == EINTR)
		continue;
	errno = saved;
}

bool signals_catch(struct error *error)
{
	sigset_t set;

	if (pipe2(queue, O_CLOEXEC | O_NONBLOCK))
		return error_set_errno(error, "cannot make a pipe");
	sigemptyset(&set);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		struct sigaction action = { .sa_sigaction = enqueue, .sa_flags = SA_SIGINFO };
		int signal = numbers[i];

		sigaction(signal, NULL, &old_actions[i]);
		if (signal == SIGCHLD)
			action.sa_flags |= SA_RESTART | SA_NOCLDSTOP;
		if (signal == SIGUSR1 || signal == SIGUSR2)
			action.sa_flags |= SA_RESTART;
		/* nohup is obeyed. A shell's background job ignores SIGINT without asking. */
		if (signal == SIGPIPE || signal == SIGXFSZ ||
		    (signal != SIGINT && signal != SIGTERM && signal != SIGCHLD &&
		     signal != SIGUSR2 && old_actions[i].sa_handler == SIG_IGN))
			action = (struct sigaction){ .sa_handler = SIG_IGN };
		sigaction(signal, &action, NULL);
		sigaddset(&set, signal);
	}
	sigprocmask(SIG_UNBLOCK, &set, &old_mask);
	return true;
}

pid_t signals_fork(void)
{
	sigset_t all, mask;
	pid_t child;

	if (signals_fd() < 0)
		return fork();
	/* Or our handler could take a signal that is meant for the child. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &mask);
	child = fork();
	for (size_t i = 0; !child && i < ARRAY_SIZE(numbers); i++)
		sigaction(numbers[i], &old_actions[i], NULL);
	sigprocmask(SIG_SETMASK, child ? &mask : &old_mask, NULL);
	return child;
}

int signals_fd(void)
{
	return queue[0];
}

bool signals_next(struct caught *caught)
{
	return read(queue[0], caught, sizeof(*caught)) == sizeof(*caught);
}
