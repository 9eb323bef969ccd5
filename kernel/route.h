/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_ROUTE_H
#define _LTT_ROUTE_H

#include <linux/rcupdate.h>

struct ltt_holding;
struct ltt_selection;

/**
 * struct ltt_routes - the traces that are offered one holding's events
 * @rcu: it is replaced, and never changed
 * @users: holdings that have it, since fork shares it; under ltt_lock
 * @count: at least 1
 * @to: in order of ltt_trace_rank()
 */
struct ltt_routes {
	struct rcu_head rcu;
	unsigned int users;
	unsigned int count;
	struct ltt_selection *to[];
};

/* All of these need ltt_lock. */
void ltt_route_add(struct ltt_holding *holding, struct ltt_selection *selection);
void ltt_route_remove(struct ltt_holding *holding, const struct ltt_selection *selection);
void ltt_route_share(struct ltt_holding *child, const struct ltt_holding *parent);
void ltt_route_remove_all(struct ltt_holding *holding);
void ltt_route_update_bytes(struct ltt_holding *holding);

#endif /* _LTT_ROUTE_H */
