// SPDX-License-Identifier: GPL-2.0
/* Letting a process use its lanes, and stopping that before its traces change. */
#include "lane.h"
#include "lane_grant.h"
#include "process.h"

/* The caller has listed the process's traces. */
void ltt_lane_grant(struct ltt_process *process, struct page **pages)
{
	lockdep_assert_held(&ltt_lock);
	WRITE_ONCE(process->lanes.pages, pages);
	/* Pairs with shut_if_in_use(): it sees the pages, or each opening sees its change. */
	smp_mb();
	/* Pairs with ltt_lanes_may_open(). */
	smp_store_release(&process->lanes.granted, true);
	ltt_process_update_lane_bits(process);
}

static void withdraw(struct ltt_process *process, bool final)
{
	bool was_granted = process->lanes.granted;

	lockdep_assert_held(&ltt_lock);
	WRITE_ONCE(process->lanes.granted, false);
	/* Even a lane that was shut earlier may have got a last event since. */
	if (process->lanes.pages)
		ltt_lane_collect_process(process, final);
	/* A process that is exiting will not look at them again. */
	if (was_granted && atomic_read(&process->mm->mm_users))
		ltt_process_update_lane_bits(process);
}

/* When this returns, each event whose call has returned is in the rings. */
void ltt_lane_revoke(struct ltt_process *process)
{
	withdraw(process, false);
	if (READ_ONCE(process->lanes.start))
		WRITE_ONCE(process->lanes.interest, LTT_LANES_WANTED);
}

/* The process or its lanes' pages are about to be freed. */
void ltt_lane_release(struct ltt_process *process)
{
	withdraw(process, true);
	WRITE_ONCE(process->lanes.pages, NULL);
}
