/* SPDX-License-Identifier: MIT */
/*
 * An LTTng-UST provider per subsystem, made at start-up from the module's table.
 * LTTng's own macros cannot make one: they need each event's parameters as pairs
 * of type and name, in a header that is read many times, and a mark has no header.
 */
#ifndef LTT_INTERNAL_UST_PROVIDER_H
#define LTT_INTERNAL_UST_PROVIDER_H

#include <dlfcn.h>
#include <errno.h>

#include <ltt/internal/bridge.h>
#include <ltt/internal/ust_write.h>

#ifdef __cplusplus
extern "C" {
#endif

/* LTTng connects a tracepoint only to probes of the same signature. */
#define LTT__UST_SIGNATURE "const struct ltt__ust_values *, values, void *, caller"
#define LTT__UST_CALLBACK ((void (*)(void))ltt__ust_probe)

struct ltt__ust_event {
	struct lttng_ust_event_desc event;
	struct lttng_ust_tracepoint_class description;
	int level;
	const int *level_pointer;
	char name[LTT_SCHEMA_NAME_MAX];
};

struct ltt__ust_provider {
	struct lttng_ust_probe_desc description;
	struct lttng_ust_registered_probe *registration;
	struct ltt__ust_provider *next;
};

static struct {
	bool started;
	void *library;
	int (*add_tracepoints)(struct lttng_ust_tracepoint *const *tracepoints, int count);
	int (*remove_tracepoints)(struct lttng_ust_tracepoint *const *tracepoints);
	void (*read_lock)(void);
	void (*read_unlock)(void);
	struct lttng_ust_tracepoint **tracepoints;
	struct ltt__ust_provider *providers;
} ltt__ust;

/* So that the linker defines the table's bounds. */
LTT_SITE_ENTRY(ltt__ust_empty_entry, LTT__NULL);

/* As LTTng's own header does, since `pkg-config lttng-ust` leaves this library out. */
static bool ltt__ust_load(void)
{
	ltt__ust.library = dlopen("liblttng-ust-tracepoint.so.1", RTLD_NOW | RTLD_GLOBAL);
#define LTT__UST_FIND(member, name) \
	(ltt__ust.member = (__typeof__(ltt__ust.member))dlsym(ltt__ust.library, name))
	return ltt__ust.library &&
	       LTT__UST_FIND(add_tracepoints, "lttng_ust_tracepoint_module_register") &&
	       LTT__UST_FIND(remove_tracepoints, "lttng_ust_tracepoint_module_unregister") &&
	       LTT__UST_FIND(read_lock, "lttng_ust_tp_rcu_read_lock") &&
	       LTT__UST_FIND(read_unlock, "lttng_ust_tp_rcu_read_unlock");
}

static struct lttng_ust_tracepoint *ltt__ust_tracepoint(const struct ltt_site *site)
{
	return &((struct ltt_bridge *)(uintptr_t)site->bridge)->tracepoint;
}

/* Each file has its own copy of an enum's labels. */
static int ltt__ust_compare_labels(const struct ltt_field *a, const struct ltt_field *b)
{
	int order = 0;

	for (uint32_t i = 0; !order && i < a->num_labels; i++) {
		order = memcmp(&a->labels[i], &b->labels[i], offsetof(struct ltt_label, name));
		if (!order)
			order = strcmp(a->labels[i].name, b->labels[i].name);
	}
	return order;
}

/* Tells apart marks of one name. A declared event has one site, and equals no other. */
static int ltt__ust_compare_fields(const struct ltt_event *a, const struct ltt_event *b)
{
	int order;

	if (!a->arguments || !b->arguments)
		return a == b ? 0 : b->arguments ? -1 : a->arguments || a > b ? 1 : -1;
	order = a->level != b->level ? a->level - b->level : a->num_fields - b->num_fields;
	for (unsigned int i = 0; !order && i < a->num_fields; i++) {
		char x[LTT_SCHEMA_NAME_MAX], y[LTT_SCHEMA_NAME_MAX];

		ltt__field_name(a, i, x);
		ltt__field_name(b, i, y);
		order = strcmp(x, y);
		if (!order)
			order = memcmp(&a->fields[i], &b->fields[i],
				       offsetof(struct ltt_field, name));
		if (!order)
			order = ltt__ust_compare_labels(&a->fields[i], &b->fields[i]);
	}
	return order;
}

static int ltt__ust_compare_sites(const void *left, const void *right)
{
	const struct ltt_event *a = (*(struct ltt_site *const *)left)->event;
	const struct ltt_event *b = (*(struct ltt_site *const *)right)->event;
	int order = strcmp(a->facility, b->facility);

	if (!order)
		order = strcmp(a->name, b->name);
	return order ? order : ltt__ust_compare_fields(a, b);
}

/* LTTng has one layout per name, so the second of "miss" is called "miss_2". */
static const struct lttng_ust_event_desc *ltt__ust_make_event(
	const struct ltt_event *event, unsigned int layout,
	const struct lttng_ust_probe_desc *provider)
{
	struct ltt__ust_event *out = LTT__UST_NEW(struct ltt__ust_event, 1);

	if (!out)
		return NULL;
	if (layout > 1)
		snprintf(out->name, sizeof(out->name), "%s_%u", event->name, layout);
	out->level = event->level;
	out->level_pointer = &out->level;
	out->description.struct_size = sizeof(out->description);
	out->description.probe_callback = LTT__UST_CALLBACK;
	out->description.signature = LTT__UST_SIGNATURE;
	out->description.probe_desc = provider;
	out->event.struct_size = sizeof(out->event);
	out->event.event_name = layout > 1 ? out->name : event->name;
	out->event.probe_desc = provider;
	out->event.tp_class = &out->description;
	out->event.loglevel = &out->level_pointer;
	return ltt__ust_describe(&out->description, event) ? &out->event : NULL;
}

/* @sites are one subsystem's, sorted. Returns false if memory has run out. */
static bool ltt__ust_make_provider(struct ltt_site *const *sites, size_t count)
{
	struct ltt__ust_provider *provider = LTT__UST_NEW(struct ltt__ust_provider, 1);
	const struct lttng_ust_event_desc **events =
		LTT__UST_NEW(const struct lttng_ust_event_desc *, count);
	unsigned int layout = 0, num_events = 0;

	if (!provider || !events)
		return false;
	for (size_t i = 0; i < count; i++) {
		struct lttng_ust_tracepoint *tracepoint = ltt__ust_tracepoint(sites[i]);
		const struct ltt_event *event = sites[i]->event;

		if (i && strcmp(event->name, sites[i - 1]->event->name))
			layout = 0;
		if (!layout || ltt__ust_compare_fields(event, sites[i - 1]->event)) {
			events[num_events] =
				ltt__ust_make_event(event, ++layout, &provider->description);
			if (!events[num_events++])
				return false;
		}
		tracepoint->provider_name = event->facility;
		tracepoint->event_name = events[num_events - 1]->event_name;
		tracepoint->signature = LTT__UST_SIGNATURE;
	}
	provider->description.struct_size = sizeof(provider->description);
	provider->description.provider_name = sites[0]->event->facility;
	provider->description.event_desc = events;
	provider->description.nr_events = num_events;
	provider->description.major = LTTNG_UST_PROVIDER_MAJOR;
	provider->description.minor = LTTNG_UST_PROVIDER_MINOR;
	provider->registration = lttng_ust_probe_register(&provider->description);
	provider->next = ltt__ust.providers;
	ltt__ust.providers = provider;
	return true;
}

static void ltt__ust_start(void)
{
	const size_t length = __stop_ltt_sites - __start_ltt_sites;
	struct ltt_site **sites = LTT__UST_NEW(struct ltt_site *, length);
	struct lttng_ust_tracepoint **tracepoints =
		LTT__UST_NEW(struct lttng_ust_tracepoint *, length);
	size_t count = 0;

	if (!sites || !tracepoints || !ltt__ust_load())
		return;
	for (size_t i = 0; i < length; i++) {
		struct ltt_site *site = __start_ltt_sites[i];

		/* The table may name a site many times. */
		if (site && site->bridge && !ltt__ust_tracepoint(site)->struct_size) {
			tracepoints[count] = ltt__ust_tracepoint(site);
			tracepoints[count]->struct_size = sizeof(struct lttng_ust_tracepoint);
			sites[count++] = site;
		}
	}
	qsort(sites, count, sizeof(*sites), ltt__ust_compare_sites);

	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count &&
		       !strcmp(sites[end]->event->facility, sites[first]->event->facility))
			end++;
		if (!ltt__ust_make_provider(sites + first, end - first))
			return;
	}
	if (!ltt__ust.add_tracepoints(tracepoints, (int)count))
		ltt__ust.tracepoints = tracepoints;
}

/* These two are weak, so the state above is used in only one file of a module. */
LTT__PER_MODULE void ltt_use_lttng_needs_a_file_that_includes_ltt_probes_h(void)
{
	int saved = errno;

	if (!ltt__ust.started)
		ltt__ust_start();
	ltt__ust.started = true;
	errno = saved;
}

LTT__PER_MODULE void ltt__bridge_write(const struct ltt_site *site, const void *values)
{
	const struct lttng_ust_tracepoint_probe *probe;
	struct ltt__ust_values resolved;
	int saved = errno;

	ltt__ust_resolve(&resolved, site->event, (const char *)values);
	ltt__ust.read_lock();
	probe = __atomic_load_n(&ltt__ust_tracepoint(site)->probes, __ATOMIC_ACQUIRE);
	for (; probe && probe->func; probe++) {
		/* Another module's event of this name would be a duplicate, or have other fields. */
		if (probe->func == LTT__UST_CALLBACK)
			ltt__ust_probe((struct lttng_ust_event_common *)probe->data, &resolved,
				       __builtin_return_address(0));
	}
	ltt__ust.read_unlock();
	errno = saved;
}

/* Unregistering waits for the threads that are in a probe. Sites are never freed. */
static __attribute__((__destructor__(101))) void ltt__ust_stop(void)
{
	for (struct ltt__ust_provider *p = ltt__ust.providers; p; p = p->next)
		lttng_ust_probe_unregister(p->registration);
	if (ltt__ust.tracepoints)
		ltt__ust.remove_tracepoints(ltt__ust.tracepoints);
	if (ltt__ust.library)
		dlclose(ltt__ust.library);
	ltt__ust_free_all();
}

#ifdef __cplusplus
}
#endif

#endif /* LTT_INTERNAL_UST_PROVIDER_H */
