// SPDX-License-Identifier: MIT
#include "names.h"

#include "text.h"

/* The kernel's limit comes first, except for spans that are made and never entered. */
#define NAMES_MAX 65536

static const struct {
	const char *name;
	int number;
} levels[] = {
	{ "debug", LTT_LEVEL_DEBUG },	{ "info", LTT_LEVEL_INFO },
	{ "notice", LTT_LEVEL_NOTICE }, { "warning", LTT_LEVEL_WARNING },
	{ "err", LTT_LEVEL_ERR },	{ "crit", LTT_LEVEL_CRIT },
	{ "alert", LTT_LEVEL_ALERT },	{ "emerg", LTT_LEVEL_EMERG },
};

#define NUM_LEVELS (sizeof(levels) / sizeof(levels[0]))

struct name_slot name_cache[NAME_KINDS][NAME_CACHE_SIZE];

/* Dicts from a name to the address of its event */
static PyObject *tables[NAME_KINDS][NUM_LEVELS];
static size_t num_names;

/* An index into levels[], or -1 with an exception */
static int parse_level(PyObject *level)
{
	if (!level)
		return 0;
	for (size_t i = 0; PyUnicode_Check(level) && i < NUM_LEVELS; i++) {
		if (!PyUnicode_CompareWithASCIIString(level, levels[i].name))
			return i;
	}
	PyErr_Format(
		PyUnicode_Check(level) ? PyExc_ValueError : PyExc_TypeError,
		"a level is 'debug', 'info', 'notice', 'warning', 'err', 'crit', 'alert' or 'emerg', not %R; fields go by keyword",
		level);
	return -1;
}

/* The last colon in the UTF-8 of @name, which goes to *@text. NULL with an exception. */
static const char *parse_name(enum name_kind kind, PyObject *name, const char **text)
{
	size_t room = NAME_LENGTH_MAX - (kind == NAME_OF_SPAN ? strlen("_begin") : 0);
	const char *colon;
	Py_ssize_t size;

	*text = text_utf8(name, &size);
	colon = *text ? strrchr(*text, ':') : NULL;
	if (!colon || colon == *text || !colon[1])
		PyErr_Format(PyExc_ValueError, "an event is named 'subsystem:event', not %R", name);
	else if (colon - *text > NAME_LENGTH_MAX || strlen(colon + 1) > room)
		PyErr_Format(PyExc_ValueError,
			     "a name can have %d bytes before its last colon and %zu after it: %R",
			     NAME_LENGTH_MAX, room, name);
	else
		return colon;
	return NULL;
}

static struct event *add_name(PyObject *table, enum name_kind kind, PyObject *name, int level)
{
	const char *text, *colon = parse_name(kind, name, &text);
	PyObject *address = NULL;
	struct event *event;

	if (!colon || (num_names == NAMES_MAX && events_close(-EOVERFLOW)))
		return NULL;
	if (events_are_closed())
		return &event_never;

	event = event_new(text, colon, kind == NAME_OF_SPAN ? "_begin" : "", level);
	if (!event)
		return NULL;
	if (kind == NAME_OF_SPAN)
		event->end = event_new(text, colon, "_end", level);
	if (kind != NAME_OF_SPAN || event->end)
		address = PyLong_FromVoidPtr(event);
	if (address && !PyDict_SetItem(table, name, address)) {
		num_names++;
	} else {
		PyMem_Free(event->end);
		PyMem_Free(event);
		event = NULL;
	}
	Py_XDECREF(address);
	return event;
}

static struct event *find_or_add(enum name_kind kind, PyObject *name, int level_index)
{
	PyObject **table = &tables[kind][level_index], *address;
	struct event *event;

	if (!*table) {
		/* Making it may start a collection, and so let another thread get here. */
		PyObject *empty = PyDict_New();

		if (!empty)
			return NULL;
		if (*table)
			Py_DECREF(empty);
		else
			*table = empty;
	}
	/* An exact str, so that the dict calls no method of a subclass */
	name = PyUnicode_FromObject(name);
	if (!name)
		return NULL;
	address = PyDict_GetItem(*table, name);
	event = address ? PyLong_AsVoidPtr(address) :
			  add_name(*table, kind, name, levels[level_index].number);
	Py_DECREF(name);
	return event;
}

struct event *name_look_up(enum name_kind kind, PyObject *name, PyObject *level)
{
	struct name_slot *slot = name_slot(kind, name, level), old;
	struct event *event;
	int level_index;

	if (!PyUnicode_Check(name))
		return (void *)PyErr_Format(PyExc_TypeError, "an event's name is a str, not %s",
					    Py_TYPE(name)->tp_name);
	level_index = parse_level(level);
	event = level_index < 0 ? NULL : find_or_add(kind, name, level_index);
	if (!event)
		return NULL;

	old = *slot;
	Py_INCREF(name);
	Py_XINCREF(level);
	*slot = (struct name_slot){ name, level, event };
	Py_XDECREF(old.name);
	Py_XDECREF(old.level);
	return event;
}
