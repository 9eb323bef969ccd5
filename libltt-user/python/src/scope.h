/* SPDX-License-Identifier: MIT */
/* One run of a span, from its beginning to its end: its id, and the run that encloses it. */
#ifndef LTT_PYTHON_SCOPE_H
#define LTT_PYTHON_SCOPE_H

#include "stack.h"

/* It holds no object of the program's, so it needs no garbage collection. */
struct scope {
	PyObject ob_base;
	uint64_t id; /* 0 if it nests by thread */
	uint64_t parent_id;
	uint64_t generator_id; /* of the nearest generator's scope around it, or 0 */
	const void *generator; /* as in struct place */
	struct scope *hidden; /* the one that it replaced in its context or generator; owned */
	unsigned long generation; /* of the process that opened it */
	bool is_open;

	/* For span.c, which may have several open at once */
	struct scope *older;
	const void *frame;
	unsigned long thread;
};

int scope_init(void);

/* It has an id if its place calls for one, or if @needs_id. NULL with an exception. */
struct scope *scope_new(bool needs_id);

/* Makes it the parent of those that begin inside it. -1 with an exception. */
int scope_open(struct scope *scope);

/* Also leaves a pending exception alone. */
void scope_close(struct scope *scope);

/* False also for those that a forked child has inherited, which are its parent's to end */
bool scope_is_open(const struct scope *scope);

#endif /* LTT_PYTHON_SCOPE_H */
