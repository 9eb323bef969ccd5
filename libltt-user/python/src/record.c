// SPDX-License-Identifier: MIT
#include "record.h"

#include "errors.h"
#include "text.h"

/* More than an event can hold, so that the library still sees that it has to cut */
#define COPY_MAX (LTT_PAYLOAD_MAX + 1)

struct keys keys;

/* A subclass of str may have a __hash__ of its own. */
static Py_hash_t hash_of(PyObject *key)
{
	return PyUnicode_Type.tp_hash(key);
}

static bool same_key(PyObject *a, PyObject *b)
{
	return a == b || (hash_of(a) == hash_of(b) && !PyUnicode_Compare(a, b));
}

#define INTERN(name) (keys.name = PyUnicode_InternFromString(#name))

int record_init_keys(void)
{
	bool ok = INTERN(counter) && INTERN(exception) && INTERN(flow) && INTERN(ltt_fields) &&
		  INTERN(message) && INTERN(parent_span_id) && INTERN(span_id);

	return ok ? 0 : -1;
}

PyObject *fields_find(const struct fields *fields, PyObject *key)
{
	for (Py_ssize_t i = 0; i < fields->count; i++) {
		if (same_key(fields->keys[i], key))
			return fields->values[i];
	}
	return NULL;
}

PyObject *fields_text(const struct fields *fields)
{
	PyObject *text = PyUnicode_FromString("{");

	for (Py_ssize_t i = 0; text && i < fields->count; i++) {
		PyObject *key = text_of(fields->keys[i], PyObject_Repr);
		PyObject *value = key ? text_of(fields->values[i], PyObject_Repr) : NULL;

		if (value)
			PyUnicode_AppendAndDel(
				&text, PyUnicode_FromFormat(i ? ", %U: %U" : "%U: %U", key, value));
		else
			Py_CLEAR(text);
		Py_XDECREF(key);
		Py_XDECREF(value);
	}
	if (text)
		PyUnicode_AppendAndDel(&text, PyUnicode_FromString("}"));
	return text;
}

/* These are u64 in every language, so that one id has one type throughout a trace. */
static bool is_id(PyObject *key)
{
	return same_key(key, keys.flow) || same_key(key, keys.span_id) ||
	       same_key(key, keys.parent_span_id);
}

static enum ltt_type take_int(PyObject *key, PyObject *object, union ltt_value *value)
{
	int overflow;

	value->s = PyLong_AsLongLongAndOverflow(object, &overflow);
	if (!overflow)
		return value->s >= 0 && is_id(key) ? LTT_TYPE_U64 : LTT_TYPE_S64;
	value->u = PyLong_AsUnsignedLongLong(object);
	if (!PyErr_Occurred())
		return LTT_TYPE_U64;
	PyErr_Clear();
	value->string = NULL;
	return LTT_TYPE_STRING;
}

/*
 * A later field's __str__ may change the buffer, or let another thread do so. Holding on to it
 * would make that code fail with a BufferError, hence the copy. NULL for a released view.
 */
static PyObject *copy_buffer(PyObject *object)
{
	PyObject *copy;
	Py_buffer view;

	if (PyByteArray_Check(object)) {
		copy = PyBytes_FromStringAndSize(PyByteArray_AS_STRING(object),
						 Py_MIN(PyByteArray_GET_SIZE(object), COPY_MAX));
	} else if (!PyObject_GetBuffer(object, &view, PyBUF_SIMPLE)) {
		copy = PyBytes_FromStringAndSize(view.buf, Py_MIN(view.len, COPY_MAX));
		PyBuffer_Release(&view);
	} else {
		/* It may only have strides. */
		PyErr_Clear();
		copy = PyBytes_FromObject(object);
	}
	if (!copy)
		PyErr_Clear();
	return copy;
}

static enum ltt_type take_value(PyObject *key, PyObject *object, union ltt_value *value,
				PyObject **owned)
{
	Py_ssize_t size;

	if (PyUnicode_Check(object)) {
		value->string = text_utf8(object, &size);
		return LTT_TYPE_STRING;
	}
	if (PyBool_Check(object)) {
		value->truth = object == Py_True;
		return LTT_TYPE_BOOL;
	}
	if (PyLong_Check(object))
		return take_int(key, object, value);
	if (object == Py_None)
		return LTT_TYPE_NULL;
	if (PyFloat_Check(object)) {
		value->real = PyFloat_AS_DOUBLE(object);
		return LTT_TYPE_DOUBLE;
	}
	if (PyByteArray_Check(object) || PyMemoryView_Check(object))
		object = *owned = copy_buffer(object);
	if (object && PyBytes_Check(object)) {
		value->bytes.data = PyBytes_AS_STRING(object);
		value->bytes.size = PyBytes_GET_SIZE(object);
		return LTT_TYPE_BYTES;
	}
	value->string = NULL;
	return LTT_TYPE_STRING;
}

static bool lacks_text(const struct record *record, size_t i)
{
	return record->types[i] == LTT_TYPE_STRING && !record->values[i].string;
}

static bool add_field(struct record *record, PyObject *key, PyObject *object)
{
	size_t i = record->count;

	if (i == LTT_PROVIDER_FIELDS_MAX)
		return false;
	record->count++;
	record->keys[i] = key;
	record->owned[i] = NULL;
	record->types[i] = take_value(key, object, &record->values[i], &record->owned[i]);
	record->hash = (record->hash + hash_of(key) + record->types[i]) * 1000003;
	if (lacks_text(record, i)) {
		Py_INCREF(object);
		record->owned[i] = object;
	}
	return true;
}

bool record_fill(struct record *record, const struct fields *given, const struct fields *ids)
{
	bool fits = true;

	record->count = record->hash = 0;
	for (Py_ssize_t i = 0; fits && i < given->count; i++) {
		if (!fields_find(ids, given->keys[i]))
			fits = add_field(record, given->keys[i], given->values[i]);
	}
	for (Py_ssize_t i = 0; fits && i < ids->count; i++)
		fits = add_field(record, ids->keys[i], ids->values[i]);
	if (!fits)
		record_release(record);
	return fits;
}

int record_finish(struct record *record)
{
	for (size_t i = 0; i < record->count; i++) {
		Py_ssize_t size;

		if (!lacks_text(record, i))
			continue;
		Py_SETREF(record->owned[i], text_of(record->owned[i], PyObject_Str));
		if (record->owned[i])
			record->values[i].string = text_utf8(record->owned[i], &size);
		else if (error_dismiss())
			return -1;
		record->values[i].string = record->values[i].string ?: "<unprintable>";
	}
	return 0;
}

void record_release(struct record *record)
{
	while (record->count) {
		record->count--;
		Py_XDECREF(record->owned[record->count]);
	}
}
