/* SPDX-License-Identifier: MIT */
/* Text for the values that a trace has no type for. */
#ifndef LTT_PYTHON_TEXT_H
#define LTT_PYTHON_TEXT_H

#include <Python.h>

/* The UTF-8 that @string keeps. NULL, with no exception, if it has a NUL or a lone surrogate. */
const char *text_utf8(PyObject *string, Py_ssize_t *size);

/*
 * A new str that says what @value is, by @convert if that works, and for which text_utf8()
 * succeeds. This can run any code. NULL after a KeyboardInterrupt, or with no memory.
 */
PyObject *text_of(PyObject *value, reprfunc convert);

#endif /* LTT_PYTHON_TEXT_H */
