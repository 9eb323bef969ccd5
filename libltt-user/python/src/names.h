/* SPDX-License-Identifier: MIT */
/* Finds the event for a name and a level, as a call gives them. */
#ifndef LTT_PYTHON_NAMES_H
#define LTT_PYTHON_NAMES_H

#include "event.h"

#define NAME_CACHE_SIZE 2048

enum name_kind {
	NAME_OF_MARK,
	NAME_OF_SPAN,
	NAME_KINDS
};

/* A literal is the same object at each call. The references keep its address from being reused. */
struct name_slot {
	PyObject *name;
	PyObject *level;
	struct event *event;
};

extern struct name_slot name_cache[NAME_KINDS][NAME_CACHE_SIZE];

static inline struct name_slot *name_slot(enum name_kind kind, PyObject *name, PyObject *level)
{
	return &name_cache[kind][((uintptr_t)name ^ (uintptr_t)level) / 16 % NAME_CACHE_SIZE];
}

struct event *name_look_up(enum name_kind kind, PyObject *name, PyObject *level);

/* @level may be NULL. A span gives its beginning. NULL with an exception, for a mistake. */
static inline struct event *name_to_event(enum name_kind kind, PyObject *name, PyObject *level)
{
	const struct name_slot *slot = name_slot(kind, name, level);

	if (slot->name == name && slot->level == level)
		return slot->event;
	return name_look_up(kind, name, level);
}

/* The same for the positional arguments of @function(name, level="debug") */
static inline struct event *name_from_call(enum name_kind kind, const char *function,
					   PyObject *const *args, Py_ssize_t count)
{
	if (count == 1 || count == 2)
		return name_to_event(kind, args[0], count == 2 ? args[1] : NULL);
	PyErr_Format(PyExc_TypeError,
		     "%s() takes a name and perhaps a level by position (%zd given)", function,
		     count);
	return NULL;
}

#endif /* LTT_PYTHON_NAMES_H */
