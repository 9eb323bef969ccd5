// SPDX-License-Identifier: MIT
#include "errors.h"

int error_dismiss(void)
{
	if (!PyErr_ExceptionMatches(PyExc_Exception))
		return -1;
	PyErr_Clear();
	return 0;
}

int error_warn(const char *format, ...)
{
	PyObject *message;
	va_list args;
	int err;

	va_start(args, format);
	message = PyUnicode_FromFormatV(format, args);
	va_end(args);
	err = message ? PyErr_WarnFormat(PyExc_RuntimeWarning, 1, "ltt: %U", message) : -1;
	Py_XDECREF(message);

	/* Under "-W error" the warning is still shown, and the program still goes on. */
	if (err && PyErr_ExceptionMatches(PyExc_Exception)) {
		PyErr_WriteUnraisable(NULL);
		return 0;
	}
	return err;
}
