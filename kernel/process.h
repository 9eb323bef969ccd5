/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_PROCESS_H
#define _LTT_PROCESS_H

#include <linux/hashtable.h>
#include <linux/mm_types.h>
#include <linux/rbtree_latch.h>
#include <linux/seqlock.h>
#include <linux/uidgid.h>

#include "limits.h"
#include "lock.h"

struct ltt_claim;
struct ltt_facility;
struct ltt_routes;
struct ltt_trace;

#define LTT_ENABLE_PAGES DIV_ROUND_UP(LTT_PROCESS_EVENTS, PAGE_SIZE)
#define LTT_PROCESS_HASH_BITS 12
#define LTT_REF_BUCKETS 256

/**
 * struct ltt_facility_ref - one process's reference on one facility
 * @bucket_node: in @process->buckets, if that had room; first, which saves some arithmetic
 * @fac_id: the facility's
 * @num_events: likewise
 * @routes: the traces that are offered its events, or NULL; see route.c
 * @process_node: in @process->facility_refs
 * @rcu: frees it, once that list is no longer used
 * @process: who holds
 * @claim: leads to the facility, and to who pays for it
 * @enable_offset: of its enable bytes in the enable map, if the facility is typed
 * @fits_lane: it is typed
 * @tree_node: in @process->tree
 *
 * Once it is added, only @routes and the nodes change, under ltt_lock.
 */
struct ltt_facility_ref {
	struct hlist_node bucket_node;
	u32 fac_id;
	u32 num_events;
	struct ltt_routes __rcu *routes;
	union {
		struct list_head process_node;
		struct rcu_head rcu;
	};
	struct ltt_process *process;
	struct ltt_claim *claim;
	u32 enable_offset;
	bool fits_lane;
	struct latch_tree_node tree_node;
};

/**
 * struct ltt_scope_key - what decides whether a thread is in a dynamic scope
 * @generation: tells which such scopes there were
 * @cgroup_id: the thread's
 * @uid: its real uid
 * @euid: its effective uid
 * @dumpable: whether it is
 */
struct ltt_scope_key {
	unsigned long generation;
	u64 cgroup_id;
	kuid_t uid;
	kuid_t euid;
	bool dumpable;
};

/* What a call has to do about lanes */
enum ltt_lane_interest {
	/* Nothing: the process has never had a grant, and cannot get one now. */
	LTT_LANES_NONE,
	/* It cannot get one now, but a lane from an earlier grant may still be attached. */
	LTT_LANES_PAST,
	/* It has the mapping, and has not been refused since its traces last changed. */
	LTT_LANES_WANTED,
};

/**
 * struct ltt_lanes - a process's lanes, and whether it may use them
 * @interest: one value, so that most calls pay for one test
 * @granted: lanes may be opened. While it is set, the next four are constant.
 * @routed: a bit for each of @traces to which it has routes. The others wait for one of
 *	its threads to enter their scope.
 * @num_traces: in @traces
 * @traces: all that want any of its typed events
 * @pages: of the mapping, from the first grant until either of the mappings is closed
 * @sharers: counts the tasks that were cloned without an rseq area of their own
 * @sharers_gone: the value of @sharers when none of those was left
 * @calls: typed events that were written by call, towards a grant
 * @calls_since: in jiffies: when that count began
 * @start: the mapping's address, or 0; set once, under the write side of mmap_lock
 *
 * The members from @granted to @pages are written under ltt_lock, and read under that or
 * any ltt_ring_lock. Those that follow need no lock, and neither does @interest.
 */
struct ltt_lanes {
	enum ltt_lane_interest interest;
	bool granted;
	u8 routed;
	u8 num_traces;
	struct ltt_trace *traces[LTT_LANE_TRACES];
	struct page **pages;
	atomic_t sharers;
	int sharers_gone;
	unsigned int calls;
	unsigned long calls_since;
	unsigned long start;
};

/**
 * struct ltt_process - an address space that has an enable map
 * @node: in ltt_processes; under ltt_lock and RCU. First, as in a facility reference.
 * @mm: the key; it outlives the mapping, so this holds no reference
 * @lanes: has rules of its own
 * @scope_key_lock: serialises the writers of @scope_key
 * @scope_key_seq: for its readers, which have preemption off
 * @scope_key: that of a thread for which the routes are known to be complete
 * @num_vmas: mappings that point here; two, briefly, in a refused mremap()
 * @creator: the tid that forked it, until a walk of the tasks has seen it
 * @creator_start: that thread's start_time, since its number may be used again; constant
 * @seen: scratch for such a walk
 * @chosen: likewise
 * @num_refs: the length of @facility_refs
 * @num_additions: how many of those are for additions
 * @enable_bytes: how many of the enable map's bytes are given out
 * @facility_refs: oldest first
 * @attachments: the traces that may want it; under ltt_lock and RCU
 * @pages: of the enable map; set once, with release semantics for the fault handler
 * @enable_start: its address; constant
 * @rcu: frees it
 * @tree: the facility references by id; also read under RCU, even with interrupts off
 * @buckets: the same for as many as fit, which in most processes is all
 *
 * @creator and the scratch are under task_walk.c's lock, and @num_vmas is under ltt_lock. To
 * change the facility references takes both that and the write side of @mm's mmap_lock; either
 * is enough to read them.
 */
struct ltt_process {
	struct hlist_node node;
	struct mm_struct *mm;
	struct ltt_lanes lanes;
	raw_spinlock_t scope_key_lock;
	seqcount_raw_spinlock_t scope_key_seq;
	struct ltt_scope_key scope_key;
	unsigned int num_vmas;
	pid_t creator;
	u64 creator_start;
	bool seen;
	bool chosen;
	unsigned int num_refs;
	unsigned int num_additions;
	u32 enable_bytes;
	struct list_head facility_refs;
	struct list_head attachments;
	struct page *pages[LTT_ENABLE_PAGES];
	unsigned long enable_start;
	struct rcu_head rcu;
	struct latch_tree_root tree;
	struct hlist_head buckets[LTT_REF_BUCKETS];
};

extern DECLARE_HASHTABLE(ltt_processes, LTT_PROCESS_HASH_BITS);

/* These four need ltt_lock or an RCU read section. */
static __always_inline struct ltt_process *ltt_process_find(const struct mm_struct *mm)
{
	struct hlist_head *bucket = &ltt_processes[hash_ptr(mm, LTT_PROCESS_HASH_BITS)];
	struct ltt_process *process;

	hlist_for_each_entry_rcu(process, bucket, node, lockdep_is_held(&ltt_lock)) {
		if (likely(process->mm == mm))
			return process;
	}
	return NULL;
}

/* NULL does not mean that there is none. */
static __always_inline struct ltt_facility_ref *ltt_facility_ref_find_quickly(
	struct ltt_process *process, u32 fac_id)
{
	struct hlist_head *bucket = &process->buckets[fac_id % LTT_REF_BUCKETS];
	struct ltt_facility_ref *ref;

	hlist_for_each_entry_rcu(ref, bucket, bucket_node, lockdep_is_held(&ltt_lock)) {
		if (likely(ref->fac_id == fac_id))
			return ref;
	}
	return NULL;
}

struct ltt_facility_ref *ltt_facility_ref_search(struct ltt_process *process, u32 fac_id);

static __always_inline struct ltt_facility_ref *ltt_facility_ref_find(struct ltt_process *process,
								      u32 fac_id)
{
	return ltt_facility_ref_find_quickly(process, fac_id) ?:
		       ltt_facility_ref_search(process, fac_id);
}

static inline bool ltt_lanes_may_open(const struct ltt_lanes *lanes)
{
	/* Pairs with ltt_lane_grant(). */
	return smp_load_acquire(&lanes->granted) &&
	       atomic_read(&lanes->sharers) == READ_ONCE(lanes->sharers_gone);
}

struct ltt_process *ltt_process_of_locked_mm(struct mm_struct *mm);
bool ltt_current_shares_mm(void);

/* Allocations are charged to a memory cgroup, and so are made outside ltt_lock. */
struct ltt_process *ltt_process_alloc(struct mm_struct *mm, gfp_t gfp);
int ltt_process_grow_enable_map(struct ltt_process *process, u32 size, gfp_t gfp);

/* This needs ltt_lock once @process has been added. */
void ltt_facility_ref_add(struct ltt_facility_ref *ref, struct ltt_process *process,
			  struct ltt_claim *claim);

/* All of these need ltt_lock. */
void ltt_process_add(struct ltt_process *process);
void ltt_process_remove(struct ltt_process *process);
void ltt_process_release(struct ltt_process *process);
struct ltt_facility_ref *ltt_facility_ref_after(const struct ltt_process *process, u32 fac_id);
struct ltt_facility *ltt_facility_of(const struct ltt_facility_ref *ref);
void ltt_facility_ref_set_enabled(struct ltt_facility_ref *ref, u32 first, unsigned long bits);
void ltt_process_update_lane_bits(struct ltt_process *process);

#endif /* _LTT_PROCESS_H */
