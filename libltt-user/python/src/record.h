/* SPDX-License-Identifier: MIT */
/* One event's fields, on their way from Python objects to the library's types and values. */
#ifndef LTT_PYTHON_RECORD_H
#define LTT_PYTHON_RECORD_H

#include <Python.h>

#include <ltt/provider.h>

/* All references are borrowed. Each key is a str. */
struct fields {
	PyObject *const *keys;
	PyObject *const *values;
	Py_ssize_t count;
};

struct record {
	size_t count;
	Py_uhash_t hash; /* of the keys and types */
	PyObject *keys[LTT_PROVIDER_FIELDS_MAX]; /* borrowed */
	uint8_t types[LTT_PROVIDER_FIELDS_MAX];
	union ltt_value values[LTT_PROVIDER_FIELDS_MAX];
	/* What the values point into. A string that is still NULL has its object here. */
	PyObject *owned[LTT_PROVIDER_FIELDS_MAX];
};

/* The keys that this package writes */
extern struct keys {
	PyObject *counter, *exception, *flow, *ltt_fields, *message, *parent_span_id, *span_id;
} keys;

int record_init_keys(void);

/* The keywords of a vectorcall, whose values follow its positional arguments */
static inline struct fields fields_from_call(PyObject *kwnames, PyObject *const *values)
{
	if (!kwnames)
		return (struct fields){ 0 };
	return (struct fields){ &PyTuple_GET_ITEM(kwnames, 0), values, PyTuple_GET_SIZE(kwnames) };
}

/* The value that has @key, or NULL */
PyObject *fields_find(const struct fields *fields, PyObject *key);

/* All of them as one new str, which looks like a dict. NULL with an exception. */
PyObject *fields_text(const struct fields *fields);

/*
 * Takes @given and then @ids, which win where both have a key. It calls no method of any
 * value. Returns false, with @record empty, if they are too many.
 */
bool record_fill(struct record *record, const struct fields *given, const struct fields *ids);

/* Makes the texts that are missing, which can run any code. -1 after a KeyboardInterrupt. */
int record_finish(struct record *record);

void record_release(struct record *record);

#endif /* LTT_PYTHON_RECORD_H */
