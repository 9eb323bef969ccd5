/* SPDX-License-Identifier: GPL-2.0 */
/* How long "record" and "tail" go on: their COMMAND, signals, the clock, and the trace itself. */
#ifndef LTT_SESSION_H
#define LTT_SESSION_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "control/trace.h"

/* Set the first five members, and zero the rest. */
struct session {
	struct trace_request request;
	char **command; /* NULL for none */
	uint64_t duration; /* 0 for no limit */
	uint64_t period; /* between ticks */
	bool owns_stdout; /* COMMAND's goes to stderr instead */

	int trace;
	uint64_t deadline; /* when @duration is up, by clock_now() */

	/* private: */
	int target; /* a pidfd of -p's process, or -1 */
	pid_t child; /* 0 once it has been reaped */
	int gate; /* the child waits for a byte from here before it becomes COMMAND; or -1 */
	int child_status;
	bool has_descendants;
	unsigned int ticks_alone; /* since COMMAND ended */
	int signal; /* that asked us to stop */
	uint64_t next_tick, patience;
};

enum session_event {
	SESSION_PACKET, /* a full one is waiting */
	SESSION_TICK,
	SESSION_END,
	SESSION_ERROR,
};

/* What happens along the way, such as a process's end, goes to these functions' error_note(). */

/* Starts the trace. */
bool session_open(struct session *session, struct error *error);
/* Starts COMMAND and the clock. Returns 0, or the status to exit with at once, or -1. */
int session_launch(struct session *session, struct error *error);
/* In overwrite mode, it never gives SESSION_PACKET. */
enum session_event session_wait(struct session *session, struct error *error);

/*
 * Closes the trace, sees COMMAND out, and returns the status that stands for its
 * end. If the session is @unwanted, as when nobody reads it, COMMAND is ended too.
 */
int session_close(struct session *session, bool unwanted, struct error *error);

#endif
