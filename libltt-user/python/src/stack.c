// SPDX-License-Identifier: MIT
#include "stack.h"

#include "errors.h"

/* A function of a module that the program may import, and that we do not */
struct optional {
	const char *module_name, *function_name;
	PyObject *key, *function;
};

/* It is kept because PyImport_GetModuleDict() aborts in a __del__ that runs late at exit. */
static PyObject *modules;

void stack_init(void)
{
	modules = PyImport_GetModuleDict();
	Py_INCREF(modules);
}

PyFrameObject *stack_top(void)
{
	return PyThreadState_GetFrame(PyThreadState_Get());
}

PyFrameObject *stack_next(PyFrameObject *frame)
{
	PyFrameObject *caller = PyFrame_GetBack(frame);

	/* With no memory for a frame's object, the stack seems to end early. */
	if (!caller)
		PyErr_Clear();
	Py_DECREF(frame);
	return caller;
}

/* Borrowed from the frame */
static PyCodeObject *code_of(PyFrameObject *frame)
{
	PyCodeObject *code = PyFrame_GetCode(frame);

	Py_DECREF(code);
	return code;
}

bool stack_can_yield(PyFrameObject *frame)
{
	return code_of(frame)->co_flags & (CO_GENERATOR | CO_ASYNC_GENERATOR | CO_COROUTINE);
}

static bool is_generator(PyFrameObject *frame)
{
	return stack_can_yield(frame) &&
	       !(code_of(frame)->co_flags & (CO_COROUTINE | CO_ITERABLE_COROUTINE));
}

static bool is_named(PyFrameObject *frame, const char *name)
{
	return !PyUnicode_CompareWithASCIIString(code_of(frame)->co_name, name);
}

static bool is_in_contextlib(PyFrameObject *frame)
{
	static const char tail[] = "/contextlib.py";
	PyObject *path = code_of(frame)->co_filename;
	Py_ssize_t start = PyUnicode_GET_LENGTH(path) - (Py_ssize_t)strlen(tail);

	for (size_t i = 0; start >= 0 && tail[i]; i++) {
		if (PyUnicode_READ_CHAR(path, start + i) != (Py_UCS4)tail[i])
			return false;
	}
	return start >= 0;
}

/* Is it part of a context manager, whose spans last as long as its caller's "with"? */
static bool acts_for_caller(PyFrameObject *frame)
{
	PyFrameObject *caller;
	bool result;

	if (!is_generator(frame))
		return is_named(frame, "__enter__") || is_named(frame, "__aenter__") ||
		       is_in_contextlib(frame);
	Py_INCREF(frame);
	caller = stack_next(frame);
	result = caller && is_in_contextlib(caller);
	Py_XDECREF(caller);
	return result;
}

/*
 * The frame that may yield while the span is open, as a new reference, or NULL. A plain
 * function's "with" ends before its callers can yield, so they do not matter.
 */
static PyFrameObject *find_yielder(void)
{
	bool may_outlive = false;
	PyFrameObject *frame;

	for (frame = stack_top(); frame; frame = stack_next(frame)) {
		if (acts_for_caller(frame)) {
			/* An ExitStack may belong to any caller. */
			may_outlive |= is_named(frame, "enter_context");
		} else if (stack_can_yield(frame)) {
			return frame;
		} else if (!may_outlive) {
			break;
		}
	}
	Py_XDECREF(frame);
	return NULL;
}

/* NULL if the module is not loaded, or with an exception */
static PyObject *call_optional(struct optional *optional)
{
	if (!optional->function) {
		PyObject *module, *function;

		optional->key = optional->key ?: PyUnicode_InternFromString(optional->module_name);
		module = optional->key ? PyDict_GetItem(modules, optional->key) : NULL;
		if (!module)
			return NULL;
		Py_INCREF(module);
		function = PyObject_GetAttrString(module, optional->function_name);
		Py_DECREF(module);
		if (!function)
			return NULL;
		optional->function = function;
	}
	return PyObject_CallNoArgs(optional->function);
}

/* Takes over the reference. Returns 1 unless it is None or missing; -1 as error_dismiss() does. */
static int is_something(PyObject *object)
{
	int result = object != Py_None;

	if (!object)
		return PyErr_Occurred() ? error_dismiss() : 0;
	Py_DECREF(object);
	return result;
}

static int is_in_event_loop(void)
{
	static struct optional get_loop = { "asyncio", "_get_running_loop", NULL, NULL };

	return is_something(call_optional(&get_loop));
}

/* A thread's main greenlet can do without ids, as long as all the others have them. */
static int is_in_greenlet(void)
{
	static struct optional get_current = { "greenlet", "getcurrent", NULL, NULL };
	PyObject *greenlet = call_optional(&get_current);

	if (greenlet)
		Py_SETREF(greenlet, PyObject_GetAttrString(greenlet, "parent"));
	return is_something(greenlet);
}

/* A task's own context has been entered, which can be done only once. A thread's has not. */
static bool is_in_task_context(void)
{
	PyObject *context = PyThreadState_Get()->context;

	if (!context)
		return false;
	if (!PyContext_Enter(context)) {
		PyContext_Exit(context);
		return false;
	}
	PyErr_Clear();
	return true;
}

int stack_find_place(struct place *place)
{
	PyFrameObject *yielder = find_yielder();
	int found = is_in_event_loop();

	if (!found && !yielder)
		found = is_in_greenlet();
	*place = (struct place){ .can_interleave = yielder || found > 0 };
	if (yielder && (is_generator(yielder) || (!found && !is_in_task_context())))
		place->generator = yielder;
	Py_XDECREF(yielder);
	return found < 0 ? -1 : 0;
}
