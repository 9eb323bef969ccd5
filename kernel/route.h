/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_ROUTE_H
#define _LTT_ROUTE_H

#include <linux/rcupdate.h>

struct ltt_facility_ref;
struct ltt_subscription;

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

/* All of these need ltt_lock. */
void ltt_route_add(struct ltt_facility_ref *ref, struct ltt_subscription *subscription);
void ltt_route_remove(struct ltt_facility_ref *ref, const struct ltt_subscription *subscription);
void ltt_route_share(struct ltt_facility_ref *child, const struct ltt_facility_ref *parent);
void ltt_route_remove_all(struct ltt_facility_ref *ref);
void ltt_route_update_bytes(struct ltt_facility_ref *ref);

#endif /* _LTT_ROUTE_H */
