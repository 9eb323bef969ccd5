/* SPDX-License-Identifier: GPL-2.0 */
/* The signals that end a recording, and SIGCHLD, SIGUSR1 and SIGUSR2, as something to poll. */
#ifndef LTT_SIGNALS_H
#define LTT_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/error.h"

struct caught {
	int signal;
	bool by_terminal; /* which has sent it to the whole job */
};

/* Also turns SIGPIPE and SIGXFSZ into errors of write(). */
bool signals_catch(struct error *error);
/* fork(), for a child that gets the actions and the mask that we were given, at any time. */
pid_t signals_fork(void);

/* Readable while signals_next() has something. */
int signals_fd(void);
bool signals_next(struct caught *caught);

#endif
