// SPDX-License-Identifier: MIT
/* The extension ltt._ltt, and its functions. */
#include "errors.h"
#include "names.h"
#include "scope.h"
#include "span.h"

static const struct fields no_fields;

static PyObject *write_mark(struct event *event, struct fields fields)
{
	if (*event->enable && event_write(event, &fields, &no_fields) < 0)
		return NULL;
	Py_RETURN_NONE;
}

static __attribute__((noinline)) PyObject *mark_slowly(PyObject *const *args, Py_ssize_t count,
						       PyObject *kwnames)
{
	struct event *event = name_from_call(NAME_OF_MARK, "mark", args, count);

	return event ? write_mark(event, fields_from_call(kwnames, args + count)) : NULL;
}

/* A disabled mark ends here, with no stack frame and no look at its fields. */
static PyObject *mark(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count,
		      PyObject *kwnames)
{
	if (count == 1 || count == 2) {
		PyObject *level = count == 2 ? args[1] : NULL;
		const struct name_slot *slot = name_slot(NAME_OF_MARK, args[0], level);

		if (slot->name == args[0] && slot->level == level && !*slot->event->enable)
			Py_RETURN_NONE;
	}
	return mark_slowly(args, count, kwnames);
}

/* The text of a Decimal or of one of NumPy's numbers could not be plotted. */
static PyObject *write_sample(struct event *event, PyObject *value)
{
	PyObject *number = NULL, *result;

	if (!PyLong_Check(value) && !PyFloat_Check(value) && PyNumber_Check(value)) {
		number = PyIndex_Check(value) ? PyNumber_Index(value) : PyNumber_Float(value);
		if (!number && error_dismiss())
			return NULL;
	}
	result = write_mark(event, (struct fields){ &keys.counter, number ? &number : &value, 1 });
	Py_XDECREF(number);
	return result;
}

static PyObject *write_counter(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
	struct event *event;

	if (count != 2 && count != 3)
		return PyErr_Format(
			PyExc_TypeError,
			"counter() takes a name, a value and perhaps a level (%zd given)", count);
	event = name_to_event(NAME_OF_MARK, args[0], count == 3 ? args[2] : NULL);
	if (!event)
		return NULL;
	if (!*event->enable)
		Py_RETURN_NONE;
	return write_sample(event, args[1]);
}

static PyObject *enabled(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count)
{
	struct event *event = name_from_call(NAME_OF_MARK, "enabled", args, count);

	if (!event)
		return NULL;
	if (*event->enable) {
		event_announce(event, &no_fields, &no_fields);
		if (events_register())
			return NULL;
	}
	return PyBool_FromLong(*event->enable);
}

static PyMethodDef functions[] = {
	{ "mark", (PyCFunction)(void (*)(void))mark, METH_FASTCALL | METH_KEYWORDS,
	  "mark($module, name, level='debug', /, **fields)\n--\n\n"
	  "Write the event 'subsystem:event', if a trace wants it." },
	{ "counter", (PyCFunction)(void (*)(void))write_counter, METH_FASTCALL,
	  "counter($module, name, value, level='debug', /)\n--\n\n"
	  "Write a value that is to be plotted." },
	{ "enabled", (PyCFunction)(void (*)(void))enabled, METH_FASTCALL,
	  "enabled($module, name, level='debug', /)\n--\n\n"
	  "Tell whether a trace wants the event now. For a span, ask about NAME_begin." },
	{ 0 },
};

/* Events belong to the process, so the state is global, and it relies on the GIL. */
static struct PyModuleDef definition = {
	.m_base = PyModuleDef_HEAD_INIT,
	.m_name = "ltt._ltt",
	.m_size = -1,
	.m_methods = functions,
};

PyMODINIT_FUNC PyInit__ltt(void)
{
	PyObject *module;

	stack_init();
	if (record_init_keys() || scope_init())
		return NULL;
	module = PyModule_Create(&definition);
	if (module && PyModule_AddType(module, &span_type))
		Py_CLEAR(module);
	return module;
}
