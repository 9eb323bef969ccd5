/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_ACCOUNT_H
#define _LTT_ACCOUNT_H

#include <linux/types.h>

struct ltt_account;

/* What one facility takes of the quotas */
struct ltt_facility_cost {
	u32 facilities;
	u32 additions;
	u32 bytes;
};

/* An account's claims on facilities that no process holds, which only traces keep */
struct ltt_idle_claims {
	struct list_head list;
	unsigned int count;
};

void ltt_account_init(void);
void ltt_account_exit(void);

/* All of these need ltt_lock. */
struct ltt_account *ltt_account_of_caller(bool privileged);
struct ltt_idle_claims *ltt_account_idle_claims(struct ltt_account *account);
bool ltt_account_can_hold(const struct ltt_account *account, struct ltt_facility_cost cost);
void ltt_account_charge_facility(struct ltt_account *account, struct ltt_facility_cost cost);
void ltt_account_uncharge_facility(struct ltt_account *account, struct ltt_facility_cost cost);
int ltt_account_take_id(struct ltt_account *account, u32 *id);
u32 ltt_account_last_id(void);
bool ltt_account_charge_copy(const struct ltt_account *account, u64 size);
void ltt_account_uncharge_memory(const struct ltt_account *account, u64 size);
int ltt_account_charge_trace(struct ltt_account *account, u64 size);
void ltt_account_uncharge_trace(struct ltt_account *account, u64 size);

#endif /* _LTT_ACCOUNT_H */
