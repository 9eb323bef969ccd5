// SPDX-License-Identifier: MIT
/*
 * Joins tracepoints to the probes of the same name. Either may be loaded or unloaded first.
 *
 * A tracepoint's state is in the program's memory, which the kernel does not write. It is
 * therefore on while there is a probe, and the probe finds out whether a trace wants the event.
 */
#include "binding.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include <lttng/urcu/urcu-ust.h>

#include "complain.h"
#include "exports.h"

LIST_HEAD(point_list, point);
LIST_HEAD(module_list, module);

/* All that is loaded under one name. It stays, even when that is nothing. */
struct name {
	const char *provider, *event;
	struct ust_event *events; /* the oldest first */
	struct point_list points;
	char text[];
};

struct point {
	LIST_ENTRY(point) link;
	struct lttng_ust_tracepoint *tracepoint;
	struct name *name; /* NULL if it is in no list */
};

/* The tracepoints of one executable or shared object. */
struct module {
	LIST_ENTRY(module) link;
	struct lttng_ust_tracepoint *const *table;
	int count;
	struct point points[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *names; /* a tree of tsearch()'s */
static struct module_list modules;

/* A child must not wait for the lock or for the read sections of threads that it lacks. */
static void before_fork(void)
{
	pthread_mutex_lock(&lock);
	lttng_ust_urcu_before_fork();
}

static void after_fork_in_parent(void)
{
	lttng_ust_urcu_after_fork_parent();
	pthread_mutex_unlock(&lock);
}

static void after_fork_in_child(void)
{
	lttng_ust_urcu_after_fork_child();
	pthread_mutex_unlock(&lock);
}

static __attribute__((constructor)) void watch_forks(void)
{
	pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

static int compare_names(const void *left, const void *right)
{
	const struct name *a = left, *b = right;

	return strcmp(a->event, b->event) ?: strcmp(a->provider, b->provider);
}

/* Returns NULL if there is no memory. */
static struct name *obtain_name(const char *provider, const char *event)
{
	const struct name key = { .provider = provider, .event = event };
	struct name *const *found = tfind(&key, &names, compare_names), *name;
	char *second;

	if (found)
		return *found;
	name = calloc(1, sizeof(*name) + strlen(provider) + strlen(event) + 2);
	if (!name)
		return NULL;
	second = stpcpy(name->text, provider) + 1;
	name->provider = name->text;
	name->event = memcpy(second, event, strlen(event));
	if (tsearch(name, &names, compare_names))
		return name;
	free(name);
	return NULL;
}

/* The signature is the text of TP_ARGS. With another, the probe would be called with garbage. */
static bool fits(const struct lttng_ust_tracepoint *tracepoint, const struct ust_event *event)
{
	return !strcmp(tracepoint->signature, event->desc->tp_class->signature);
}

static void connect_point(const struct point *point)
{
	struct lttng_ust_tracepoint *tracepoint = point->tracepoint;
	struct ust_event *event = point->name->events;

	while (event && !fits(tracepoint, event))
		event = event->next;
	__atomic_store_n(&tracepoint->probes, event ? event->probes : NULL, __ATOMIC_RELEASE);
	__atomic_store_n(&tracepoint->state, !!event, __ATOMIC_RELAXED);
}

static void check_connected(const struct point *point)
{
	const struct name *name = point->name;

	if (name->events && !point->tracepoint->probes)
		ust_complain(
			"%s:%s is not recorded, since its tracepoint takes (%s) and its probe (%s).",
			name->provider, name->event, point->tracepoint->signature,
			name->events->desc->tp_class->signature);
}

static struct name *name_of(const struct ust_event *event)
{
	return obtain_name(event->event.facility, event->event.name);
}

/* The link of @name's list that points to @event. For NULL, that is the last. */
static struct ust_event **link_to(struct name *name, const struct ust_event *event)
{
	struct ust_event **link = &name->events;

	while (*link != event)
		link = &(*link)->next;
	return link;
}

bool ust_bind(struct ust_event *event)
{
	struct point *point;
	struct name *name;

	pthread_mutex_lock(&lock);
	name = name_of(event);
	if (name) {
		*link_to(name, NULL) = event;
		LIST_FOREACH(point, &name->points, link) {
			connect_point(point);
			check_connected(point);
		}
	}
	pthread_mutex_unlock(&lock);
	return name;
}

void ust_unbind(struct ust_event *event)
{
	struct point *point;
	struct name *name;

	pthread_mutex_lock(&lock);
	name = name_of(event);
	*link_to(name, event) = event->next;
	LIST_FOREACH(point, &name->points, link)
		connect_point(point);
	pthread_mutex_unlock(&lock);
}

/* A module may have its own copy of the tracepoints in messages.c, which have no probes. */
static bool is_message(const struct lttng_ust_tracepoint *tracepoint)
{
	return !strcmp(tracepoint->provider_name, "lttng_ust_tracef") ||
	       !strcmp(tracepoint->provider_name, "lttng_ust_tracelog");
}

static void add_point(struct point *point, struct lttng_ust_tracepoint *tracepoint)
{
	if (is_message(tracepoint)) {
		tracepoint->state = 1;
		return;
	}
	point->tracepoint = tracepoint;
	point->name = obtain_name(tracepoint->provider_name, tracepoint->event_name);
	if (!point->name) {
		ust_complain("%s:%s is not recorded, since there is no memory.",
			     tracepoint->provider_name, tracepoint->event_name);
		return;
	}
	LIST_INSERT_HEAD(&point->name->points, point, link);
	connect_point(point);
	check_connected(point);
}

int lttng_ust_tracepoint_module_register(struct lttng_ust_tracepoint *const *table, int count)
{
	struct module *module = calloc(1, sizeof(*module) + count * sizeof(*module->points));

	if (!module) {
		ust_complain("%d tracepoints are not recorded, since there is no memory.", count);
		return -ENOMEM;
	}
	module->table = table;
	module->count = count;

	pthread_mutex_lock(&lock);
	LIST_INSERT_HEAD(&modules, module, link);
	for (int i = 0; i < count; i++) {
		if (table[i])
			add_point(&module->points[i], table[i]);
	}
	pthread_mutex_unlock(&lock);
	return 0;
}

/*
 * At exit threads go on, so a tracepoint must not keep a probe that will be freed. But modules
 * that define the same tracepoint may share one, and then it stays for the others.
 */
static void remove_point(struct point *point)
{
	const struct point *other;

	LIST_REMOVE(point, link);
	LIST_FOREACH(other, &point->name->points, link) {
		if (other->tracepoint == point->tracepoint)
			return;
	}
	__atomic_store_n(&point->tracepoint->probes, NULL, __ATOMIC_RELAXED);
}

int lttng_ust_tracepoint_module_unregister(struct lttng_ust_tracepoint *const *table)
{
	struct module *module;

	pthread_mutex_lock(&lock);
	LIST_FOREACH(module, &modules, link) {
		if (module->table != table)
			continue;
		LIST_REMOVE(module, link);
		for (int i = 0; i < module->count; i++) {
			if (module->points[i].name)
				remove_point(&module->points[i]);
		}
		break;
	}
	pthread_mutex_unlock(&lock);
	free(module);
	return 0;
}
