/* SPDX-License-Identifier: GPL-2.0 */
/* How long "record" and "tail" go on: their COMMAND, signals, the clock, and the trace itself. */
#ifndef LTT_SESSION_H
#define LTT_SESSION_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "control/libraries.h"
#include "control/trace.h"
#include "control/wall_clock.h"

/* Set the members above the first gap, and zero the rest. */
struct session {
	struct trace_request request;
	char **command; /* NULL for none */
	uint64_t duration; /* 0 for no limit */
	uint64_t period; /* between ticks */
	bool owns_stdout; /* COMMAND's goes to stderr instead */
	uint64_t alarm_period; /* 0 for no alarms */
	bool takes_usr2; /* SIGUSR2 is an alarm too; otherwise it is ignored */
	bool lttng; /* --lttng */
	unsigned int preloads; /* --with: a bit for each enum preload */
	struct environment environment; /* COMMAND's, on top of ours; session_open() takes it */

	int trace;
	uint64_t deadline; /* when @duration is up, by clock_now() */
	struct wall_clock clock; /* after session_watch_clock() */
	struct clock_step step; /* that was just told of */

	/* private: */
	pid_t target; /* -p's process if its end is ours, or 0 */
	int target_fd; /* its pidfd, or -1 */
	bool watches_clock;
	bool got_usr2;
	pid_t child; /* 0 once it has been reaped */
	int gate; /* the child waits for a byte from here before it becomes COMMAND; or -1 */
	int child_status;
	bool has_descendants;
	uint64_t time_alone; /* in the ticks since COMMAND ended */
	int signal; /* that asked us to stop */
	uint64_t next_tick, next_alarm, patience;
};

enum session_event {
	SESSION_PACKET, /* a full one is waiting */
	SESSION_TICK,
	SESSION_ALARM,
	SESSION_CLOCK, /* the wall clock has been stepped */
	SESSION_END,
	SESSION_ERROR,
};

/* What happens along the way, such as a process's end, goes to these functions' error_note(). */

/* Starts the trace. */
bool session_open(struct session *session, struct error *error);
/* Makes a step of the wall clock an event. @offset is from the trace's header. */
void session_watch_clock(struct session *session, int64_t offset);
/* Whether there has been a step that session_wait() has not told of. */
bool session_check_clock(struct session *session);
/* Starts COMMAND and the clock. Returns 0, or the status to exit with at once, or -1. */
int session_launch(struct session *session, struct error *error);
/* After the launch. The next tick then comes so long after the last. */
void session_set_period(struct session *session, uint64_t period);
/* In overwrite mode, it never gives SESSION_PACKET. */
enum session_event session_wait(struct session *session, struct error *error);

/*
 * Closes the trace, sees COMMAND out, and returns the status that stands for its
 * end. If the session is @unwanted, as when nobody reads it, COMMAND is ended too.
 */
int session_close(struct session *session, bool unwanted, struct error *error);

#endif
