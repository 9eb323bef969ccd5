// SPDX-License-Identifier: GPL-2.0
#include "control/session.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "commands/command.h"
#include "base/descriptor.h"
#include "base/message.h"
#include "control/signals.h"
#include "control/trace.h"

/* As a shell has them. */
#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNAL_BASE 128

/* How long COMMAND gets to end after a signal. */
#define PATIENCE (5 * NS_PER_SECOND)
/* timeout(1) sends its signal twice: to us, and to our process group. */
#define ECHO (250 * NS_PER_MS)
#define NEVER UINT64_MAX

static int ms_until(uint64_t time)
{
	uint64_t present = clock_now();

	if (time == NEVER)
		return -1;
	return time > present ? (time - present + NS_PER_MS - 1) / NS_PER_MS : 0;
}

void session_open(struct session *session)
{
	struct selection *selection = &session->selection;

	session->target = -1;
	if (!session->command && selection->args.scope == LTT_SCOPE_PROCESS)
		session->target = syscall(SYS_pidfd_open, selection->args.target, 0);
	/* We write no events, so our descendants are COMMAND from its first instruction on. */
	if (session->command && !selection->whose)
		selection_set_scope(selection, LTT_SCOPE_PROCESS, getpid(),
				    xstrdup(session->command[0]));
	session->trace = trace_start(selection);
	signals_catch();
}

/* A failure goes to @report, which exec closes. */
static noreturn void become_command(const struct session *session, int report)
{
	int err;

	descriptor_restore_limit();
	if (session->owns_stdout)
		dup2(STDERR_FILENO, STDOUT_FILENO);
	execvp(session->command[0], session->command);
	err = errno;
	_exit(write(report, &err, sizeof(err)) < 0 ? EXIT_WRAPPER : EXIT_CANNOT_RUN);
}

static int run_command(struct session *session)
{
	const char *name = session->command[0];
	int report[2], err = 0;

	/* Daemons become our children: we see them end, and every kernel keeps them in scope. */
	if (prctl(PR_SET_CHILD_SUBREAPER, 1) || pipe2(report, O_CLOEXEC))
		die_errno("cannot prepare to run %s", name);
	session->child = signals_fork();
	if (session->child < 0)
		die_errno("cannot start a process for %s", name);
	if (!session->child)
		become_command(session, report[1]);
	close(report[1]);
	if (TEMP_FAILURE_RETRY(read(report[0], &err, sizeof(err))) < 0)
		err = errno;
	close(report[0]);
	if (!err)
		return 0;

	if (err == ENOENT && !strchr(name, '/') && !access(name, X_OK))
		message("cannot run %s: it is not on the PATH. Try ./%s.", name, name);
	else
		message("cannot run %s: %s", name, strerror(err));
	return err == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

static void reap(struct session *session)
{
	int status;
	pid_t pid;

	while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
		if (pid == session->child) {
			session->child = 0;
			session->child_status = status;
		}
	}
	session->has_descendants = !pid;
}

/* The first signal is passed on, so that COMMAND's last events are recorded. A second is final. */
static void take_signals(struct session *session)
{
	struct caught caught;

	while (signals_next(&caught)) {
		if (caught.signal == SIGCHLD) {
			reap(session);
			continue;
		}
		if (caught.signal == session->signal &&
		    clock_now() + PATIENCE < session->patience + ECHO)
			continue;
		session->patience = session->signal ? 0 : clock_now() + PATIENCE;
		session->signal = caught.signal;
		if (session->child && !caught.by_terminal)
			kill(session->child, caught.signal);
	}
}

int session_launch(struct session *session)
{
	uint64_t start = clock_now();

	session->next_tick = start + session->period;
	session->deadline = session->duration ? start + session->duration : NEVER;
	session->patience = NEVER;
	if (!session->command) {
		message("tracing %s%s", session->selection.whose,
			session->duration ? "" : "; press Ctrl-C to stop");
		return 0;
	}
	/* A Ctrl-C that came before COMMAND would never reach it. */
	take_signals(session);
	return session->signal ? EXIT_SIGNAL_BASE + session->signal : run_command(session);
}

static bool is_over(const struct session *session)
{
	if (clock_now() >= MIN(session->deadline, session->patience))
		return true;
	if (session->child)
		return false;
	if (session->signal)
		return true;
	/* A flight recorder must not let survivors overwrite COMMAND's last moments. */
	return session->command &&
	       (!session->has_descendants || session->selection.args.mode == LTT_MODE_OVERWRITE);
}

/* Once, a second after COMMAND has ended, by when its short-lived helpers have too. */
static void explain_waiting(struct session *session)
{
	if (session->command && !session->child &&
	    ++session->ticks_alone == NS_PER_SECOND / session->period)
		message("%s has ended, and its descendants are still traced; press Ctrl-C to stop",
			session->command[0]);
}

enum session_event session_wait(struct session *session)
{
	bool follows = session->selection.args.mode != LTT_MODE_OVERWRITE;
	struct pollfd fds[] = {
		{ .fd = session->trace, .events = follows ? POLLIN : 0 },
		{ .fd = session->target, .events = POLLIN },
		{ .fd = signals_fd(), .events = POLLIN },
	};

	for (;;) {
		uint64_t wake = MIN(session->next_tick, MIN(session->deadline, session->patience));

		if (poll(fds, ARRAY_SIZE(fds), ms_until(wake)) < 0) {
			if (errno != EINTR)
				die_errno("cannot wait for events");
			continue;
		}
		if (fds[2].revents)
			take_signals(session);
		if (is_over(session))
			return SESSION_END;
		if (fds[0].revents & POLLHUP) {
			message("the trace was stopped by 'ltt stop'");
			return SESSION_END;
		}
		if (fds[1].revents) {
			message("%s has ended", session->selection.whose);
			return SESSION_END;
		}
		if (clock_now() >= session->next_tick) {
			session->next_tick = clock_now() + session->period;
			explain_waiting(session);
			return SESSION_TICK;
		}
		if (fds[0].revents)
			return SESSION_PACKET;
	}
}

void session_advise(const struct session *session, const struct ltt_status *status)
{
	const struct ltt_counts *counts = &status->counts;
	const struct selection *selection = &session->selection;

	selection_report_unmatched(selection, status);
	if (counts->discarded && selection->args.mode == LTT_MODE_OVERWRITE)
		message("events that are too large for the buffer were lost. Use a larger --buffer.");
	else if (counts->discarded && selection->args.mode == LTT_MODE_BLOCK)
		message("events were too large for the buffer, or the recorder stalled. Use a larger --buffer, or a longer --wait.");
	else if (counts->discarded)
		message("events were lost for lack of room. Use a larger --buffer, or fewer events (-e, -x, -l)%s.",
			session->can_block ? ", or --mode block" : "");
	if (counts->read || counts->buffered || counts->overwritten || counts->discarded)
		return;
	if (selection->num_rules || selection->args.flags & LTT_START_LEVEL)
		message("nothing was recorded. Try without -e, -x and -l.");
	else
		message("nothing was recorded from %s. Programs must be built with -DLTT_USE_KERNEL; 'ltt list PROGRAM' shows whether one has events.",
			selection->whose);
}

static void await_command(struct session *session)
{
	struct pollfd signals = { .fd = signals_fd(), .events = POLLIN };

	take_signals(session);
	while (session->child && clock_now() < session->patience) {
		poll(&signals, 1, ms_until(session->patience));
		take_signals(session);
	}
}

int session_close(struct session *session, enum session_ending ending)
{
	bool terminate = ending == SESSION_UNWANTED || clock_now() >= session->deadline;
	int signal;

	close(session->trace);
	terminate &= session->child && !session->signal;
	if (terminate) {
		kill(session->child, SIGTERM);
		session->patience = clock_now() + PATIENCE;
	}
	await_command(session);
	if (session->child)
		message("%s has not ended, and goes on as process %d", session->command[0],
			session->child);

	if (ending == SESSION_FAILED)
		return EXIT_WRAPPER;
	if (session->child)
		return session->signal ? EXIT_SIGNAL_BASE + session->signal : EXIT_SUCCESS;
	if (!WIFSIGNALED(session->child_status))
		return WEXITSTATUS(session->child_status);
	signal = WTERMSIG(session->child_status);
	if (terminate && signal == SIGTERM)
		return EXIT_SUCCESS;
	if (signal != session->signal && signal != SIGPIPE)
		message("%s was killed by signal %d (%s)", session->command[0], signal,
			strsignal(signal));
	return EXIT_SIGNAL_BASE + signal;
}
