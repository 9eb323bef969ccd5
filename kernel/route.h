/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_ROUTE_H
#define _LTT_ROUTE_H

#include <linux/rcupdate.h>

#include "process.h"
#include "subscription.h"

/**
 * struct ltt_routes - the traces that are offered one facility reference's events
 * @rcu: it is replaced, and never changed
 * @users: facility references that have it, since fork shares it; under ltt_lock
 * @count: at least 1
 * @to: in order of ltt_trace_rank()
 */
struct ltt_routes {
	struct rcu_head rcu;
	unsigned int users;
	unsigned int count;
	struct ltt_subscription *to[];
};

/* The caller is in an RCU read section. */
static inline struct ltt_subscription *ltt_route_find(const struct ltt_facility_ref *ref,
						      const struct ltt_subscriber *subscriber)
{
	const struct ltt_routes *routes = rcu_dereference(ref->routes);
	unsigned int i;

	for (i = 0; routes && i < routes->count; i++) {
		if (routes->to[i]->subscriber == subscriber)
			return routes->to[i];
	}
	return NULL;
}

/* All of these need ltt_lock. */
void ltt_route_add(struct ltt_facility_ref *ref, struct ltt_subscription *subscription);
void ltt_route_remove(struct ltt_facility_ref *ref, const struct ltt_subscription *subscription);
void ltt_route_share(struct ltt_facility_ref *child, const struct ltt_facility_ref *parent);
void ltt_route_remove_all(struct ltt_facility_ref *ref);
void ltt_route_update_bytes(struct ltt_facility_ref *ref);

#endif /* _LTT_ROUTE_H */
