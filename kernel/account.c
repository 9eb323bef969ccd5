// SPDX-License-Identifier: GPL-2.0
/* What each user has used, and how much they may. */
#include <linux/cred.h>
#include <linux/hashtable.h>
#include <linux/ltt_format.h>
#include <linux/mm.h>
#include <linux/moduleparam.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>
#include <linux/user_namespace.h>
#include <linux/vmalloc.h>

#include "account.h"
#include "limits.h"
#include "lock.h"

/*
 * A user's privileged processes have an account apart, so that the others cannot
 * spend the reserve. Accounts stay until unload, so that @ids is not forgotten. All
 * is protected by ltt_lock.
 */
struct ltt_account {
	struct hlist_node node;
	kuid_t uid;
	bool privileged;
	u32 ids; /* taken, less those that time has paid back */
	time64_t ids_paid_until;
	u32 facilities;
	u32 additions;
	u32 traces;
	u64 facility_bytes;
	u64 buffer_bytes;
	struct ltt_idle_claims idle;
};

static DEFINE_HASHTABLE(accounts, 6);
static u32 last_id;
static u64 unprivileged_buffer_bytes;

static unsigned int user_facilities = LTT_USER_FACILITIES;
module_param(user_facilities, uint, 0644);
MODULE_PARM_DESC(user_facilities, "Facilities that one user may hold");

static unsigned int user_facility_kb = LTT_USER_FACILITY_KB;
module_param(user_facility_kb, uint, 0644);
MODULE_PARM_DESC(user_facility_kb, "KiB of names and schemas that one user may hold");

static unsigned int user_traces = LTT_USER_TRACES;
module_param(user_traces, uint, 0644);
MODULE_PARM_DESC(user_traces, "Traces that one user may have");

static unsigned int user_buffer_kb = UINT_MAX; /* until ltt_account_init() */
module_param(user_buffer_kb, uint, 0644);
MODULE_PARM_DESC(user_buffer_kb,
		 "KiB of buffers that one user may have, over all CPUs that are present");

static unsigned int user_ids = LTT_USER_IDS;
module_param(user_ids, uint, 0644);
MODULE_PARM_DESC(user_ids, "New facility ids that one user may take at once");

static unsigned int reserved_ids = LTT_RESERVE_IDS;
module_param(reserved_ids, uint, 0644);
MODULE_PARM_DESC(reserved_ids, "How many of the last facility ids only the privileged may take");

/* Buffers are mapped, and a 32-bit kernel may have less room for that than memory. */
static u64 memory_kb(void)
{
	return min_t(u64, (u64)totalram_pages() << PAGE_SHIFT, VMALLOC_END - VMALLOC_START) >> 10;
}

void __init ltt_account_init(void)
{
	if (user_buffer_kb == UINT_MAX)
		user_buffer_kb = min_t(u64, memory_kb() / LTT_USER_BUFFER_SHARE,
				       LTT_USER_BUFFER_KB_PER_CPU * num_present_cpus());
}

void ltt_account_exit(void)
{
	struct ltt_account *account;
	struct hlist_node *next;
	unsigned int bucket;

	hash_for_each_safe(accounts, bucket, next, account, node) {
		WARN_ON(account->facility_bytes || account->traces);
		kfree(account);
	}
}

/*
 * Whoever made the outermost user namespace pays for all uids inside it, or each
 * subordinate uid would be a new quota.
 */
static kuid_t payer(const struct cred *cred)
{
	const struct user_namespace *ns;
	kuid_t uid = cred->uid;

	for (ns = cred->user_ns; ns->parent; ns = ns->parent)
		uid = ns->owner;
	return uid;
}

/* Returns NULL if there is no memory. */
struct ltt_account *ltt_account_of_caller(bool privileged)
{
	kuid_t uid = payer(current_cred());
	struct ltt_account *account;

	lockdep_assert_held(&ltt_lock);
	hash_for_each_possible(accounts, account, node, __kuid_val(uid)) {
		if (uid_eq(account->uid, uid) && account->privileged == privileged)
			return account;
	}

	account = kzalloc(sizeof(*account), GFP_KERNEL);
	if (!account)
		return NULL;
	account->uid = uid;
	account->privileged = privileged;
	INIT_LIST_HEAD(&account->idle.list);
	hash_add(accounts, &account->node, __kuid_val(uid));
	return account;
}

struct ltt_idle_claims *ltt_account_idle_claims(struct ltt_account *account)
{
	lockdep_assert_held(&ltt_lock);
	return &account->idle;
}

static u64 quota(const struct ltt_account *account, const unsigned int *user, unsigned int reserve)
{
	unsigned int limit = READ_ONCE(*user);

	return account->privileged ? max(limit, reserve) : limit;
}

static bool subscriptions_fit(const struct ltt_account *account, u32 additions, u32 traces)
{
	u64 size = LTT_SUBSCRIPTION_COST + nr_cpu_ids * sizeof(u64);

	return account->privileged ||
	       size * additions * traces <= memory_kb() * (SZ_1K / LTT_SUBSCRIPTIONS_SHARE);
}

bool ltt_account_can_hold(const struct ltt_account *account, struct ltt_facility_cost cost)
{
	u64 max_facilities = quota(account, &user_facilities, LTT_RESERVE_FACILITIES);
	u64 max_bytes = quota(account, &user_facility_kb, LTT_RESERVE_FACILITY_KB) * SZ_1K;

	lockdep_assert_held(&ltt_lock);
	/* What its traces keep can take an account past its number, which an addition ignores. */
	if (cost.facilities && account->facilities + cost.facilities > max_facilities)
		return false;
	if (cost.additions) {
		/* They must leave room for a first trace. */
		if (!subscriptions_fit(account, account->additions + cost.additions,
				       max(account->traces, 1U)))
			return false;
		max_bytes = max_bytes / 8 * LTT_ADDITION_EIGHTHS;
	}
	return account->facility_bytes + cost.bytes <= max_bytes;
}

void ltt_account_charge_facility(struct ltt_account *account, struct ltt_facility_cost cost)
{
	lockdep_assert_held(&ltt_lock);
	account->facilities += cost.facilities;
	account->additions += cost.additions;
	account->facility_bytes += cost.bytes;
}

void ltt_account_uncharge_facility(struct ltt_account *account, struct ltt_facility_cost cost)
{
	lockdep_assert_held(&ltt_lock);
	account->facilities -= cost.facilities;
	account->additions -= cost.additions;
	account->facility_bytes -= cost.bytes;
}

int ltt_account_take_id(struct ltt_account *account, u32 *id)
{
	time64_t now = ktime_get_seconds();

	lockdep_assert_held(&ltt_lock);
	account->ids -=
		min_t(u64, account->ids, (now - account->ids_paid_until) * LTT_USER_IDS_PER_SECOND);
	account->ids_paid_until = now;

	if (last_id == LTT_SCHED_FAC_ID - 1)
		return -ENOSPC;
	if (!account->privileged &&
	    (account->ids >= READ_ONCE(user_ids) || last_id >= U32_MAX - READ_ONCE(reserved_ids)))
		return -ENOSPC;
	account->ids++;
	*id = ++last_id;
	return 0;
}

u32 ltt_account_last_id(void)
{
	lockdep_assert_held(&ltt_lock);
	return last_id;
}

/* Charges what all users may have together, while no more than 1/@share of it is then in use. */
static bool charge_memory(const struct ltt_account *account, u64 size, unsigned int share)
{
	u64 max_kb = max_t(u64, memory_kb() / LTT_USERS_BUFFER_SHARE, READ_ONCE(user_buffer_kb));

	lockdep_assert_held(&ltt_lock);
	if (account->privileged)
		return true;
	/* A named trace belongs to no process that the OOM killer could end. */
	if (unprivileged_buffer_bytes + size > max_kb * (SZ_1K / share))
		return false;
	unprivileged_buffer_bytes += size;
	return true;
}

/*
 * A reader's copy does not count against its user's quota: a ring has two readers at most, so
 * the quota that limits the rings limits their copies too. Copies leave room for others' rings.
 */
bool ltt_account_charge_copy(const struct ltt_account *account, u64 size)
{
	return charge_memory(account, size, LTT_COPIES_SHARE);
}

void ltt_account_uncharge_memory(const struct ltt_account *account, u64 size)
{
	lockdep_assert_held(&ltt_lock);
	if (!account->privileged)
		unprivileged_buffer_bytes -= size;
}

int ltt_account_charge_trace(struct ltt_account *account, u64 size)
{
	lockdep_assert_held(&ltt_lock);
	if (account->traces >= quota(account, &user_traces, LTT_RESERVE_TRACES) ||
	    !subscriptions_fit(account, account->additions, account->traces + 1))
		return -EDQUOT;
	if (account->buffer_bytes + size > quota(account, &user_buffer_kb, UINT_MAX) * SZ_1K ||
	    !charge_memory(account, size, 1))
		return -ENOSPC;
	account->traces++;
	account->buffer_bytes += size;
	return 0;
}

void ltt_account_uncharge_trace(struct ltt_account *account, u64 size)
{
	lockdep_assert_held(&ltt_lock);
	ltt_account_uncharge_memory(account, size);
	account->traces--;
	account->buffer_bytes -= size;
}
