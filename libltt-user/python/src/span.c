// SPDX-License-Identifier: MIT
/* ltt.span: a name and fields, which can be entered any number of times, also at once. */
#include "span.h"

#include "errors.h"
#include "names.h"
#include "scope.h"

struct span {
	PyVarObject ob_base;
	struct event *begin;
	struct scope *newest; /* of those that are open; the list owns them */
	size_t num_untraced; /* entered while no trace wanted it, and not yet left */
	PyObject *kwnames; /* or NULL */
	PyObject *values[];
};

/* The fields that pair and nest a span's events. An end has only the first. */
struct ids {
	struct fields fields;
	PyObject *keys[2];
	PyObject *values[2];
};

static const struct fields no_fields;

static struct fields fields_of(const struct span *span)
{
	return fields_from_call(span->kwnames, span->values);
}

static PyObject *span_create(struct event *begin, PyObject *kwnames, PyObject *const *values)
{
	Py_ssize_t count = kwnames ? PyTuple_GET_SIZE(kwnames) : 0;
	struct span *span = PyObject_GC_NewVar(struct span, &span_type, count);

	if (!span)
		return NULL;
	span->begin = begin;
	span->newest = NULL;
	span->num_untraced = 0;
	Py_XINCREF(kwnames);
	span->kwnames = kwnames;
	for (Py_ssize_t i = 0; i < count; i++) {
		Py_INCREF(values[i]);
		span->values[i] = values[i];
	}
	PyObject_GC_Track(span);
	return (PyObject *)span;
}

static PyObject *span_vectorcall(PyObject *Py_UNUSED(type), PyObject *const *args, size_t flags,
				 PyObject *kwnames)
{
	Py_ssize_t count = PyVectorcall_NARGS(flags);
	struct event *begin = name_from_call(NAME_OF_SPAN, "span", args, count);

	return begin ? span_create(begin, kwnames, args + count) : NULL;
}

static PyObject *span_new(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
	return PyVectorcall_Call((PyObject *)type, args, kwargs);
}

static PyObject *span_copy(PyObject *self, PyObject *Py_UNUSED(none))
{
	struct span *span = (struct span *)self;

	return span_create(span->begin, span->kwnames, span->values);
}

/* Like a tuple it cannot change, so any cycle has another member that can be cleared. */
static int span_traverse(PyObject *self, visitproc visit, void *arg)
{
	struct span *span = (struct span *)self;

	for (Py_ssize_t i = 0; i < Py_SIZE(self); i++)
		Py_VISIT(span->values[i]);
	return 0;
}

static void span_dealloc(PyObject *self)
{
	struct span *span = (struct span *)self;

	PyObject_GC_UnTrack(self);
	while (span->newest) {
		struct scope *scope = span->newest;

		span->newest = scope->older;
		scope_close(scope);
		Py_DECREF(scope);
	}
	for (Py_ssize_t i = 0; i < Py_SIZE(self); i++)
		Py_DECREF(span->values[i]);
	Py_XDECREF(span->kwnames);
	PyObject_GC_Del(self);
}

static void ids_release(struct ids *ids)
{
	for (Py_ssize_t i = 0; i < ids->fields.count; i++)
		Py_DECREF(ids->values[i]);
}

/* The program's own value for the key comes before ours. */
static int ids_add(struct ids *ids, const struct fields *given, PyObject *key, uint64_t id)
{
	PyObject *value = fields_find(given, key);

	Py_XINCREF(value);
	value = value ?: PyLong_FromUnsignedLongLong(id);
	if (!value)
		return -1;
	ids->keys[ids->fields.count] = key;
	ids->values[ids->fields.count++] = value;
	return 0;
}

/* Release @ids even if this fails. */
static int ids_fill(struct ids *ids, const struct fields *given, const struct scope *scope,
		    bool with_parent)
{
	ids->fields = (struct fields){ ids->keys, ids->values, 0 };
	if (!scope->id && !fields_find(given, keys.span_id))
		return 0;
	if (ids_add(ids, given, keys.span_id, scope->id))
		return -1;
	return with_parent ? ids_add(ids, given, keys.parent_span_id, scope->parent_id) : 0;
}

static struct scope *new_scope(const struct fields *given)
{
	struct scope *scope = scope_new(fields_find(given, keys.parent_span_id));
	PyObject *id = fields_find(given, keys.span_id);

	/* An id of the program's own can be a parent only if it is a u64. */
	if (scope && id) {
		scope->id = PyLong_AsUnsignedLongLong(id);
		if (PyErr_Occurred()) {
			PyErr_Clear();
			scope->id = 0;
		}
	}
	return scope;
}

static int write_begin(struct event *begin, const struct fields *given, const struct scope *scope)
{
	struct ids ids;
	int err = ids_fill(&ids, given, scope, true);

	if (!err) {
		struct fields end_ids = { ids.keys, ids.values, Py_MIN(ids.fields.count, 1) };

		/* Together they count only once towards the process's limit. */
		event_announce(begin, given, &ids.fields);
		event_announce(begin->end, &no_fields, &end_ids);
		err = events_register() ?: event_write(begin, given, &ids.fields);
	}
	ids_release(&ids);
	return err < 0 ? -1 : 0;
}

static int write_end(const struct span *span, const struct scope *scope, PyObject *exception)
{
	PyObject *names[] = { keys.exception, keys.message }, *values[] = { NULL, exception };
	struct fields given = fields_of(span), outcome = { names, values, 0 };
	struct ids ids;
	int err = ids_fill(&ids, &given, scope, false);

	/* A generator whose consumer has had enough has not failed. */
	if (!err && exception != Py_None &&
	    !PyErr_GivenExceptionMatches(exception, PyExc_GeneratorExit)) {
		outcome.count = 2;
		values[0] = PyUnicode_FromString(Py_TYPE(exception)->tp_name);
		err = values[0] ? 0 : -1;
	}
	err = err ?: event_write(span->begin->end, &outcome, &ids.fields);
	/* Past the process's limit, an end without its exception is better than none. */
	if (err > 0 && outcome.count)
		err = event_write(span->begin->end, &no_fields, &ids.fields);
	Py_XDECREF(values[0]);
	ids_release(&ids);
	return err < 0 ? -1 : 0;
}

static bool is_wanted(const struct span *span)
{
	return *span->begin->enable || *span->begin->end->enable;
}

/* Returns 1 if the span has a new scope, 0 if it has none, or -1 with an exception. */
static int begin_scope(struct span *span)
{
	struct fields given = fields_of(span);
	struct scope *scope = new_scope(&given);
	int result;

	if (!scope)
		return -1;
	/* On its first use, only writing shows whether a trace wants it. */
	result = write_begin(span->begin, &given, scope) ?: is_wanted(span);
	if (result > 0 && scope_open(scope)) {
		scope_close(scope);
		result = -1;
	}
	if (result <= 0) {
		Py_DECREF(scope);
		return result;
	}
	scope->frame = PyEval_GetFrame();
	scope->thread = PyThread_get_thread_ident();
	scope->older = span->newest;
	span->newest = scope;
	return 1;
}

static PyObject *span_enter(PyObject *self, PyObject *Py_UNUSED(none))
{
	struct span *span = (struct span *)self;
	int result = is_wanted(span) ? begin_scope(span) : 0;

	if (result < 0 && error_dismiss())
		return NULL;
	span->num_untraced += result <= 0;
	Py_RETURN_NONE;
}

/*
 * The link to the scope that is being left, or NULL for an untraced one. A "with" leaves in the
 * frame that it entered in. For other callers, the thread's latest is the best guess.
 */
static struct scope **find_scope(struct span *span)
{
	const void *frame;
	struct scope **link;

	if (!span->newest)
		return NULL;
	frame = PyEval_GetFrame();
	for (link = &span->newest; *link; link = &(*link)->older) {
		if ((*link)->frame == frame)
			return link;
	}
	if (span->num_untraced)
		return NULL;
	for (link = &span->newest; *link; link = &(*link)->older) {
		if ((*link)->thread == PyThread_get_thread_ident())
			return link;
	}
	return span->newest ? &span->newest : NULL;
}

static PyObject *span_exit(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
	struct span *span = (struct span *)self;
	struct scope **link, *scope;
	bool is_ours;
	int err;

	if (count != 3)
		return PyErr_Format(PyExc_TypeError, "__exit__() takes 3 arguments (%zd given)",
				    count);
	link = find_scope(span);
	if (!link) {
		span->num_untraced -= span->num_untraced > 0;
		Py_RETURN_NONE;
	}
	scope = *link;
	*link = scope->older;
	is_ours = scope_is_open(scope);
	scope_close(scope);
	err = is_ours ? write_end(span, scope, args[1]) : 0;
	Py_DECREF(scope);
	if (err && error_dismiss())
		return NULL;
	Py_RETURN_NONE;
}

/* A wrapper must be the same kind of function as what it wraps, which only Python can write. */
static PyObject *span_call(PyObject *self, PyObject *args, PyObject *kwargs)
{
	PyObject *function, *module, *wrapper;

	if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O:span", (char *[]){ "", NULL }, &function))
		return NULL;
	module = PyImport_ImportModule("ltt._decorator");
	if (!module)
		return NULL;
	wrapper = PyObject_CallMethod(module, "decorate", "OO", self, function);
	Py_DECREF(module);
	return wrapper;
}

static PyMethodDef span_methods[] = {
	{ "__enter__", span_enter, METH_NOARGS, NULL },
	{ "__exit__", (PyCFunction)(void (*)(void))span_exit, METH_FASTCALL, NULL },
	{ "__copy__", span_copy, METH_NOARGS, NULL },
	{ 0 },
};

PyTypeObject span_type = {
	.ob_base = { PyObject_HEAD_INIT(NULL) 0 },
	.tp_name = "ltt.span",
	.tp_doc = "span(name, level='debug', /, **fields)\n--\n\n"
		  "Time a with block, or as a decorator each run of a function.\n\n"
		  "Writes NAME_begin with the fields, and NAME_end with any exception.",
	.tp_basicsize = sizeof(struct span),
	.tp_itemsize = sizeof(PyObject *),
	.tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
	.tp_new = span_new,
	.tp_vectorcall = span_vectorcall,
	.tp_traverse = span_traverse,
	.tp_dealloc = span_dealloc,
	.tp_call = span_call,
	.tp_methods = span_methods,
};
