/* SPDX-License-Identifier: GPL-2.0 */
/* How long "record" and "tail" go on: their COMMAND, signals, the clock, and the trace itself. */
#ifndef LTT_SESSION_H
#define LTT_SESSION_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "commands/trace_options.h"

/* Set the first six members, and zero the rest. */
struct session {
	struct selection selection;
	char **command; /* NULL for none */
	uint64_t duration; /* 0 for no limit */
	uint64_t period; /* between ticks */
	bool owns_stdout; /* COMMAND's goes to stderr instead */
	bool can_block; /* whether --mode block is worth suggesting */

	int trace;

	/* private: */
	int target; /* a pidfd of -p's process, or -1 */
	pid_t child; /* 0 once it has been reaped */
	int child_status;
	bool has_descendants;
	unsigned int ticks_alone; /* since COMMAND ended */
	int signal; /* that asked us to stop */
	uint64_t next_tick, deadline, patience;
};

enum session_event {
	SESSION_PACKET, /* a full one is waiting */
	SESSION_TICK,
	SESSION_END,
};

/* Starts the trace. */
void session_open(struct session *session);
/* Starts COMMAND and the clock. Returns 0, or the status to exit with at once. */
int session_launch(struct session *session);
/* In overwrite mode, it never gives SESSION_PACKET. */
enum session_event session_wait(struct session *session);

/* Says what to try if patterns matched nothing, or events were lost or missing. */
void session_advise(const struct session *session, const struct ltt_status *status);

enum session_ending {
	SESSION_FINISHED, /* session_wait() said so */
	SESSION_UNWANTED, /* nobody reads the output, so COMMAND is ended too */
	SESSION_FAILED, /* COMMAND is left to finish */
};

/* Closes the trace, sees COMMAND out, and returns the status to exit with. */
int session_close(struct session *session, enum session_ending ending);

#endif
