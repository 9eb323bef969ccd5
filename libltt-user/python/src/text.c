// SPDX-License-Identifier: MIT
#include "text.h"

#include "errors.h"

/* A __str__ that traces its own object twice would take for ever to reach a RecursionError. */
#define DEPTH_MAX 8

static __thread unsigned int depth;

const char *text_utf8(PyObject *string, Py_ssize_t *size)
{
	const char *utf8 = PyUnicode_AsUTF8AndSize(string, size);

	if (!utf8)
		PyErr_Clear();
	return utf8 && !memchr(utf8, '\0', *size) ? utf8 : NULL;
}

/* Python refuses decimal past a limit of digits, because it takes quadratic time. Hex does not. */
static PyObject *text_of_int(PyObject *value)
{
	PyObject *text = PyNumber_ToBase(value, 10);

	return text || error_dismiss() ? text : PyNumber_ToBase(value, 16);
}

static PyObject *text_of_object(PyObject *value, reprfunc convert)
{
	PyObject *text;

	if (depth >= DEPTH_MAX)
		return PyBaseObject_Type.tp_repr(value);
	depth++;
	text = convert(value);
	depth--;
	if (!text && PyErr_ExceptionMatches(PyExc_Exception)) {
		PyObject *type = PyErr_Occurred();

		Py_INCREF(type);
		PyErr_Clear();
		text = PyUnicode_FromFormat("<unprintable %s: %s>", Py_TYPE(value)->tp_name,
					    ((PyTypeObject *)type)->tp_name);
		Py_DECREF(type);
	}
	return text;
}

PyObject *text_of(PyObject *value, reprfunc convert)
{
	Py_ssize_t size;
	PyObject *text;

	if (PyLong_Check(value) && !PyBool_Check(value))
		return text_of_int(value);
	text = PyUnicode_Check(value) ? PyUnicode_Type.tp_repr(value) :
					text_of_object(value, convert);

	/* Unlike escapes alone, a literal can be turned back into just that string. */
	if (text && !text_utf8(text, &size))
		Py_SETREF(text, PyUnicode_Type.tp_repr(text));
	return text;
}
