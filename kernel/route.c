// SPDX-License-Identifier: GPL-2.0
/*
 * One holding's routes, and the enable bytes that follow from them. It has routes only
 * to traces that want its facility and may want its process, so no other trace costs a
 * writer anything.
 */
#include <linux/slab.h>

#include "facility.h"
#include "process.h"
#include "route.h"
#include "selection.h"
#include "trace.h"

static struct ltt_routes *routes_of(const struct ltt_holding *holding)
{
	return rcu_dereference_protected(holding->routes, lockdep_is_held(&ltt_lock));
}

static bool has_route(const struct ltt_holding *holding, const struct ltt_selection *selection)
{
	const struct ltt_routes *routes = routes_of(holding);
	unsigned int i;

	for (i = 0; routes && i < routes->count; i++) {
		if (routes->to[i] == selection)
			return true;
	}
	return false;
}

static void replace_routes(struct ltt_holding *holding, struct ltt_routes *routes)
{
	struct ltt_routes *old = routes_of(holding);

	if (routes)
		routes->users++;
	rcu_assign_pointer(holding->routes, routes);
	if (old && !--old->users)
		kvfree_rcu(old, rcu);
}

static struct ltt_routes *alloc_routes(unsigned int count)
{
	struct ltt_routes *routes = kvzalloc(struct_size(routes, to, count), LTT_GFP_MUST);

	routes->count = count;
	return routes;
}

void ltt_route_add(struct ltt_holding *holding, struct ltt_selection *selection)
{
	const struct ltt_routes *old = routes_of(holding);
	u64 rank = ltt_trace_rank(selection->trace);
	unsigned int i = old ? old->count : 0;
	struct ltt_routes *routes;

	if (has_route(holding, selection))
		return;

	routes = alloc_routes(i + 1);
	for (; i && ltt_trace_rank(old->to[i - 1]->trace) > rank; i--)
		routes->to[i] = old->to[i - 1];
	routes->to[i] = selection;
	while (i--)
		routes->to[i] = old->to[i];
	replace_routes(holding, routes);
}

void ltt_route_remove(struct ltt_holding *holding, const struct ltt_selection *selection)
{
	const struct ltt_routes *old = routes_of(holding);
	struct ltt_routes *routes = NULL;
	unsigned int from, to = 0;

	if (!has_route(holding, selection))
		return;

	if (old->count > 1) {
		routes = alloc_routes(old->count - 1);
		for (from = 0; from < old->count; from++) {
			if (old->to[from] != selection)
				routes->to[to++] = old->to[from];
		}
	}
	replace_routes(holding, routes);
}

void ltt_route_share(struct ltt_holding *child, const struct ltt_holding *parent)
{
	replace_routes(child, routes_of(parent));
}

void ltt_route_remove_all(struct ltt_holding *holding)
{
	replace_routes(holding, NULL);
}

/* Each byte goes straight to its new value, so none is wrongly clear even briefly. */
void ltt_route_update_bytes(struct ltt_holding *holding)
{
	const struct ltt_facility *facility = ltt_holding_facility(holding);
	const struct ltt_routes *routes = routes_of(holding);
	const struct ltt_selection *selection;
	unsigned int word, i;

	if (!ltt_facility_is_typed(facility))
		return;

	for (word = 0; word < BITS_TO_LONGS(holding->num_events); word++) {
		unsigned long bits = 0;

		for (i = 0; routes && i < routes->count; i++)
			bits |= routes->to[i]->wanted[word];
		list_for_each_entry(selection, &facility->selections, facility_node) {
			const struct ltt_trace *trace = selection->trace;

			if (trace->running && ltt_scope_enables_everyone(&trace->scope))
				bits |= selection->wanted[word];
		}
		ltt_holding_set_enabled(holding, word * BITS_PER_LONG, bits);
	}
}
