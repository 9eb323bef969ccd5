/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_FACILITY_H
#define _LTT_FACILITY_H

#include <linux/list.h>
#include <linux/ltt_format.h>
#include <linux/rbtree.h>
#include <linux/refcount.h>

struct ltt_account;

/**
 * struct ltt_claim - one account's payment for one facility; under ltt_lock
 * @node: in @facility->claims
 * @idle_node: among @account's idle claims while @facility has no holder; otherwise empty
 * @facility: what is paid for
 * @account: who pays
 * @users: facility references, subscriptions, and @facility->last_claim
 */
struct ltt_claim {
	struct list_head node;
	struct list_head idle_node;
	struct ltt_facility *facility;
	struct ltt_account *account;
	unsigned int users;
};

/**
 * struct ltt_facility - a named family of events
 * @refs: keeps the memory only, so that @def can be copied out without a lock
 * @node: in the tree of published facilities, by contents
 * @num_holders: the processes that hold it
 * @subscriptions: one per trace that has met it
 * @claims: one per account that pays for it. It is published while there is any.
 * @last_claim: its last holder's, while only privileged traces would keep it
 * @def: as readers get it, with name and schema after it; constant once published
 * @digest: of @def, from before it had an id; constant
 * @twin: one that is known to be equal, while this is being registered
 * @is_addition: see LTT_REGISTER_ADDITION; constant, and a part of its identity
 *
 * The rest is protected by ltt_lock.
 */
struct ltt_facility {
	refcount_t refs;
	struct rb_node node;
	unsigned int num_holders;
	struct list_head subscriptions;
	struct list_head claims;
	struct ltt_claim *last_claim;
	struct ltt_definition *def;
	u64 digest;
	const struct ltt_facility *twin;
	bool is_addition;
};

static inline const char *ltt_facility_name(const struct ltt_facility *facility)
{
	return (const char *)(facility->def + 1);
}

static inline bool ltt_facility_is_typed(const struct ltt_facility *facility)
{
	return facility->def->schema_size;
}

static inline const struct ltt_schema_event *ltt_schema_first(const struct ltt_facility *facility)
{
	return (const struct ltt_schema_event *)(ltt_facility_name(facility) +
						 facility->def->name_size);
}

static inline const struct ltt_schema_event *ltt_schema_next(const struct ltt_schema_event *event)
{
	return (const struct ltt_schema_event *)((const u8 *)event + event->size);
}

static inline const char *ltt_schema_name(const struct ltt_schema_event *event)
{
	return (const char *)(event + 1);
}

void ltt_facility_init(void);
struct ltt_facility *ltt_facility_alloc(const struct ltt_definition *def);
struct ltt_facility *ltt_facility_from_user(const struct ltt_facility_info __user *info,
					    const u8 __user *schema, u32 schema_size);
struct ltt_facility *ltt_facility_get(struct ltt_facility *facility);
void ltt_facility_put(struct ltt_facility *facility);
struct ltt_facility *ltt_facility_seek_twin(struct ltt_facility *like);

/* All of these need ltt_lock. */
struct ltt_facility *ltt_facility_find(const struct ltt_facility *like);
struct ltt_facility *ltt_facility_from_id(unsigned long id);
struct ltt_claim *ltt_facility_claim(struct ltt_facility *like, struct ltt_account *account);
void ltt_facility_hold(struct ltt_claim *claim);
void ltt_facility_unhold(struct ltt_claim *claim);
struct ltt_claim *ltt_facility_keep(struct ltt_facility *facility, struct ltt_account *account);
void ltt_claim_put(struct ltt_claim *claim);

#endif /* _LTT_FACILITY_H */
