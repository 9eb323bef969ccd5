// SPDX-License-Identifier: MIT
/*
 * The innermost scope is in a context variable, which tasks inherit. It is never reset, since a
 * span may end in another context, or out of order: closed scopes are passed over instead.
 *
 * A generator shares its consumer's context, where its scope would seem to enclose what the
 * consumer does between two items. So those are kept by frame, and count while it is running.
 */
#include "scope.h"

#include <pthread.h>
#include <sys/random.h>
#include <time.h>

static PyObject *innermost;
static PyObject *generators; /* a dict, from a frame's address to its innermost scope */
static unsigned long generation;
static uint64_t last_id;

static void scope_dealloc(PyObject *self)
{
	struct scope *hidden = ((struct scope *)self)->hidden;

	PyObject_Free(self);
	/* A loop, because the chain can be longer than the C stack allows. */
	while (hidden && Py_REFCNT(hidden) == 1) {
		struct scope *next = hidden->hidden;

		hidden->hidden = NULL;
		Py_DECREF(hidden);
		hidden = next;
	}
	Py_XDECREF(hidden);
}

static PyTypeObject scope_type = {
	.ob_base = { PyObject_HEAD_INIT(NULL) 0 },
	.tp_name = "ltt.scope",
	.tp_basicsize = sizeof(struct scope),
	.tp_flags = Py_TPFLAGS_DEFAULT,
	.tp_dealloc = scope_dealloc,
};

static void after_fork(void)
{
	generation++;
	last_id = 0;
}

int scope_init(void)
{
	if (PyType_Ready(&scope_type))
		return -1;
	if (pthread_atfork(NULL, NULL, after_fork)) {
		PyErr_NoMemory();
		return -1;
	}
	innermost = PyContextVar_New("ltt.scope", NULL);
	generators = innermost ? PyDict_New() : NULL;
	return generators ? 0 : -1;
}

/* Each process counts from a random start, low enough for jq and JavaScript to keep ids apart. */
static uint64_t next_id(void)
{
	if (!last_id) {
		if (getrandom(&last_id, sizeof(last_id), GRND_NONBLOCK) != sizeof(last_id)) {
			struct timespec now;

			clock_gettime(CLOCK_REALTIME, &now);
			last_id = ((uint64_t)getpid() << 32 ^ now.tv_sec << 20 ^ now.tv_nsec) *
				  0x9e3779b97f4a7c15;
		}
		last_id >>= 12;
	}
	return ++last_id;
}

bool scope_is_open(const struct scope *scope)
{
	return scope->is_open && scope->generation == generation;
}

/* @head may be NULL. Like the next two, it gives a borrowed reference or NULL. */
static struct scope *first_open(void *head)
{
	struct scope *scope = head;

	while (scope && !scope_is_open(scope))
		scope = scope->hidden;
	return scope;
}

static struct scope *open_in_context(void)
{
	PyObject *head = NULL;

	PyContextVar_Get(innermost, NULL, &head);
	Py_XDECREF(head);
	return head && Py_IS_TYPE(head, &scope_type) ? first_open(head) : NULL;
}

static struct scope *open_in_generator(const void *frame)
{
	PyObject *key = PyLong_FromVoidPtr((void *)frame), *head;

	if (!key) {
		PyErr_Clear();
		return NULL;
	}
	head = PyDict_GetItem(generators, key);
	Py_DECREF(key);
	return first_open(head);
}

/* The id of the innermost scope that a running generator has open, or 0 */
static uint64_t running_generator_id(void)
{
	if (!PyDict_GET_SIZE(generators))
		return 0;
	for (PyFrameObject *frame = stack_top(); frame; frame = stack_next(frame)) {
		struct scope *scope = stack_can_yield(frame) ? open_in_generator(frame) : NULL;

		if (scope) {
			Py_DECREF(frame);
			return scope->id;
		}
	}
	return 0;
}

struct scope *scope_new(bool needs_id)
{
	struct scope *scope, *outer;
	struct place place;

	if (stack_find_place(&place))
		return NULL;
	scope = (struct scope *)PyType_GenericAlloc(&scope_type, 0);
	if (!scope)
		return NULL;
	scope->generator = place.generator;
	scope->generator_id = running_generator_id();

	/* The context's scope is the nearer one only if it too began inside that generator's. */
	outer = open_in_context();
	if (outer && (!scope->generator_id || outer->generator_id == scope->generator_id))
		scope->parent_id = outer->id;
	else
		scope->parent_id = scope->generator_id;
	if (needs_id || place.can_interleave || scope->parent_id)
		scope->id = next_id();
	return scope;
}

/* With a NULL @scope, forgets the generator. */
static int set_in_generator(const void *frame, struct scope *scope)
{
	PyObject *key = PyLong_FromVoidPtr((void *)frame);
	int err;

	if (!key)
		return -1;
	err = scope ? PyDict_SetItem(generators, key, &scope->ob_base) :
		      PyDict_DelItem(generators, key);
	Py_DECREF(key);
	return err;
}

int scope_open(struct scope *scope)
{
	PyObject *token;

	scope->is_open = true;
	scope->generation = generation;
	if (!scope->id)
		return 0;
	scope->hidden = scope->generator ? open_in_generator(scope->generator) : open_in_context();
	Py_XINCREF(scope->hidden);
	if (scope->generator)
		return set_in_generator(scope->generator, scope);
	token = PyContextVar_Set(innermost, &scope->ob_base);
	Py_XDECREF(token);
	return token ? 0 : -1;
}

void scope_close(struct scope *scope)
{
	struct scope *hidden = first_open(scope->hidden);

	/* Else tasks that each start the next from inside a span would leave an endless chain. */
	Py_XINCREF(hidden);
	Py_XSETREF(scope->hidden, hidden);
	scope->is_open = false;

	if (scope->generator) {
		PyObject *type, *value, *traceback;

		PyErr_Fetch(&type, &value, &traceback);
		set_in_generator(scope->generator, open_in_generator(scope->generator));
		PyErr_Restore(type, value, traceback);
	}
}
