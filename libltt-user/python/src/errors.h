/* SPDX-License-Identifier: MIT */
/* Tracing must not change what a program does, so most exceptions end here. */
#ifndef LTT_PYTHON_ERRORS_H
#define LTT_PYTHON_ERRORS_H

#include <Python.h>

/* Clears the pending exception. Returns -1 instead for a KeyboardInterrupt and its like. */
int error_dismiss(void);

/* Gives a RuntimeWarning. @format is PyUnicode_FromFormat()'s. Fails as error_dismiss() does. */
int error_warn(const char *format, ...);

#endif /* LTT_PYTHON_ERRORS_H */
