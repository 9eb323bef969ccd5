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
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/descriptor.h"
#include "control/signals.h"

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

/* @gate closes with no byte if we fail meanwhile. A failure goes back there, and exec closes it. */
static noreturn void become_command(const struct session *session, int gate)
{
	int err;

	if (descriptor_read(gate, &(char){ 0 }, 1) != 1)
		_exit(EXIT_CANNOT_RUN);
	descriptor_restore_limit();
	if (session->owns_stdout)
		dup2(STDERR_FILENO, STDOUT_FILENO);
	environment_apply(&session->environment);
	execvp(session->command[0], session->command);
	err = errno;
	while (write(gate, &err, sizeof(err)) < 0 && errno == EINTR)
		continue;
	_exit(EXIT_CANNOT_RUN);
}

static bool make_child(struct session *session, struct error *error)
{
	const char *name = session->command[0];
	int ends[2];

	/* Daemons become our children: we see them end, and every kernel keeps them in scope. */
	if (prctl(PR_SET_CHILD_SUBREAPER, 1) ||
	    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return error_set_errno(error, "cannot prepare to run %s", name);
	session->child = signals_fork();
	if (session->child < 0)
		error_set_errno(error, "cannot start a process for %s", name);
	if (!session->child) {
		close(ends[0]);
		become_command(session, ends[1]);
	}
	environment_free(&session->environment);
	close(ends[1]);
	session->gate = ends[0];
	return session->child > 0;
}

/*
 * We write no events, so our descendants are COMMAND from its first instruction on. But the
 * scheduler would tell of us too, so for its events the scope begins with COMMAND's process.
 * A kernel that has those also keeps that process's orphans in scope.
 */
static bool choose_command_as_scope(struct session *session, struct error *error)
{
	const bool has_sched = session->request.args.flags & LTT_START_SCHED;

	if (has_sched && !make_child(session, error))
		return false;
	trace_request_set_scope(&session->request, LTT_SCOPE_PROCESS,
				has_sched ? session->child : getpid(),
				xstrdup(session->command[0]));
	return true;
}

/* -p may name any thread of the process, and the kernel tells which process that is. */
static bool find_target(struct session *session, struct error *error)
{
	struct trace_request *request = &session->request;
	struct ltt_status_ext status;

	if (!trace_status(session->trace, &status, error))
		return false;
	session->target = status.base.target ?: request->args.target;
	session->target_fd = syscall(SYS_pidfd_open, session->target, 0);
	if (session->target == (pid_t)request->args.target)
		return true;
	free(request->whose);
	request->whose = xasprintf("process %d", session->target);
	error_note(error, "%u is a thread of %s, and a trace takes in all of a process",
		   request->args.target, request->whose);
	return true;
}

/* There is no pidfd if the process had ended already, or if a sandbox refuses the call. */
static bool target_is_gone(const struct session *session)
{
	return session->target && session->target_fd < 0 && kill(session->target, 0) &&
	       errno == ESRCH;
}

bool session_open(struct session *session, struct error *error)
{
	struct trace_request *request = &session->request;

	session->target_fd = -1;
	session->gate = -1;
	session->clock.fd = -1;
	if (session->command && !request->whose && !choose_command_as_scope(session, error))
		return false;
	session->trace = trace_start(request, error);
	if (session->trace < 0 || !signals_catch(error))
		return false;
	return session->command || request->args.scope != LTT_SCOPE_PROCESS ||
	       find_target(session, error);
}

void session_watch_clock(struct session *session, int64_t offset)
{
	wall_clock_open(&session->clock, offset);
	session->watches_clock = true;
}

bool session_check_clock(struct session *session)
{
	return session->watches_clock && wall_clock_check(&session->clock, &session->step);
}

static int run_command(struct session *session, struct error *error)
{
	const char *name = session->command[0];
	int err = 0;

	if (session->gate < 0 && !make_child(session, error))
		return -1;
	/* Either call fails only if a signal has killed the child, which its status will tell. */
	if (TEMP_FAILURE_RETRY(write(session->gate, "", 1)) < 0 ||
	    descriptor_read(session->gate, &err, sizeof(err)) < 0)
		err = 0;
	close(session->gate);
	if (!err)
		return 0;

	if (err == ENOENT && !strchr(name, '/') && !access(name, X_OK))
		error_note(error, "cannot run %s: it is not on the PATH. Try ./%s.", name, name);
	else
		error_note(error, "cannot run %s: %s", name, strerror(err));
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
static void take_signals(struct session *session, struct error *error)
{
	struct caught caught;

	while (signals_next(&caught)) {
		if (caught.signal == SIGCHLD) {
			reap(session);
			continue;
		}
		if (caught.signal == SIGUSR2 && session->takes_usr2) {
			session->got_usr2 = true;
			continue;
		}
		if (caught.signal == SIGUSR1 || caught.signal == SIGUSR2) {
			error_note(
				error,
				"SIGUSR%d is ignored. SIGUSR2 makes 'ltt record' take a snapshot with --mode overwrite, and begin a new folder if it rotates.",
				caught.signal == SIGUSR1 ? 1 : 2);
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

int session_launch(struct session *session, struct error *error)
{
	uint64_t start = clock_now();

	session->next_tick = start + session->period;
	session->next_alarm = session->alarm_period ? start + session->alarm_period : NEVER;
	session->deadline = session->duration ? start + session->duration : NEVER;
	session->patience = NEVER;
	if (!session->command) {
		error_note(error, "tracing %s%s", session->request.whose,
			   session->duration ? "" : "; press Ctrl-C to stop");
		return 0;
	}
	/* A Ctrl-C that came before COMMAND would never reach it. */
	take_signals(session, error);
	return session->signal ? EXIT_SIGNAL_BASE + session->signal : run_command(session, error);
}

void session_set_period(struct session *session, uint64_t period)
{
	session->next_tick = session->next_tick - session->period + period;
	session->period = period;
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
	       (!session->has_descendants || session->request.args.mode == LTT_MODE_OVERWRITE);
}

/* Once, a second after COMMAND has ended, by when its short-lived helpers have too. */
static void explain_waiting(struct session *session, struct error *error)
{
	if (!session->command || session->child || session->time_alone >= NS_PER_SECOND)
		return;
	session->time_alone += session->period;
	if (session->time_alone >= NS_PER_SECOND)
		error_note(
			error,
			"%s has ended, and its descendants are still traced; press Ctrl-C to stop",
			session->command[0]);
}

/* Alarms keep to their times, and those that were missed count as one. */
static bool take_alarm(struct session *session)
{
	const uint64_t period = session->alarm_period, now = period ? clock_now() : 0;
	const bool rings = session->got_usr2 || now >= session->next_alarm;

	if (now >= session->next_alarm)
		session->next_alarm += ((now - session->next_alarm) / period + 1) * period;
	session->got_usr2 = false;
	return rings;
}

static uint64_t next_wake(const struct session *session)
{
	if (session->got_usr2)
		return 0;
	return MIN(MIN(session->next_tick, session->next_alarm),
		   MIN(session->deadline, session->patience));
}

enum session_event session_wait(struct session *session, struct error *error)
{
	bool follows = session->request.args.mode != LTT_MODE_OVERWRITE;
	struct pollfd fds[] = {
		{ .fd = session->trace, .events = follows ? POLLIN : 0 },
		{ .fd = session->target_fd, .events = POLLIN },
		{ .fd = signals_fd(), .events = POLLIN },
		{ .fd = session->clock.fd, .events = POLLIN },
	};

	for (;;) {
		bool ticks;

		if (poll(fds, ARRAY_SIZE(fds), ms_until(next_wake(session))) < 0) {
			if (errno == EINTR)
				continue;
			error_set_errno(error, "cannot wait for events");
			return SESSION_ERROR;
		}
		if (fds[2].revents)
			take_signals(session, error);
		if (is_over(session))
			return SESSION_END;
		if (fds[0].revents & POLLHUP) {
			error_note(error, "the trace was stopped by 'ltt stop'");
			return SESSION_END;
		}
		if (fds[1].revents || target_is_gone(session)) {
			error_note(error, "%s has ended", session->request.whose);
			return SESSION_END;
		}
		ticks = clock_now() >= session->next_tick;
		if ((fds[3].revents || ticks) && session_check_clock(session))
			return SESSION_CLOCK;
		if (ticks) {
			session->next_tick = clock_now() + session->period;
			explain_waiting(session, error);
			return SESSION_TICK;
		}
		if (take_alarm(session))
			return SESSION_ALARM;
		if (fds[0].revents)
			return SESSION_PACKET;
	}
}

static void await_command(struct session *session, struct error *error)
{
	struct pollfd signals = { .fd = signals_fd(), .events = POLLIN };

	take_signals(session, error);
	while (session->child && clock_now() < session->patience) {
		poll(&signals, 1, ms_until(session->patience));
		take_signals(session, error);
	}
}

int session_close(struct session *session, bool unwanted, struct error *error)
{
	bool terminate = unwanted || clock_now() >= session->deadline;
	int signal;

	close(session->trace);
	wall_clock_close(&session->clock);
	terminate &= session->child && !session->signal;
	if (terminate) {
		kill(session->child, SIGTERM);
		session->patience = clock_now() + PATIENCE;
	}
	await_command(session, error);
	if (session->child)
		error_note(error, "%s has not ended, and goes on as process %d",
			   session->command[0], session->child);

	if (session->child)
		return session->signal ? EXIT_SIGNAL_BASE + session->signal : EXIT_SUCCESS;
	if (!WIFSIGNALED(session->child_status))
		return WEXITSTATUS(session->child_status);
	signal = WTERMSIG(session->child_status);
	if (terminate && signal == SIGTERM)
		return EXIT_SUCCESS;
	if (signal != session->signal && signal != SIGPIPE)
		error_note(error, "%s was killed by signal %d (%s)", session->command[0], signal,
			   strsignal(signal));
	return EXIT_SIGNAL_BASE + signal;
}
