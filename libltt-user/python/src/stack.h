/* SPDX-License-Identifier: MIT */
/* Tells from the stack whether other spans may begin and end while a new one is open. */
#ifndef LTT_PYTHON_STACK_H
#define LTT_PYTHON_STACK_H

#include <Python.h>
#include <frameobject.h>
#include <stdbool.h>

struct place {
	bool can_interleave;
	/*
	 * The frame, if the span stays open while that yields to others in the same context: a
	 * generator's, or that of a coroutine whose framework knows no context variables.
	 */
	const void *generator;
};

void stack_init(void);

/* Where a span is that begins now. -1 after a KeyboardInterrupt. */
int stack_find_place(struct place *place);

/* These give a new reference, or NULL at the stack's end. The second takes over that to @frame. */
PyFrameObject *stack_top(void);
PyFrameObject *stack_next(PyFrameObject *frame);

bool stack_can_yield(PyFrameObject *frame);

#endif /* LTT_PYTHON_STACK_H */
