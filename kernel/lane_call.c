// SPDX-License-Identifier: GPL-2.0
/*
 * What a call does for a process's lanes. It opens the caller's, or counts towards a grant,
 * which a process gets if it is busy and all its traces allow it. A change in those traces
 * takes the grant away, and the process earns it again with its next calls.
 */
#include <linux/jiffies.h>
#include <linux/mm.h>
#include <linux/sched/signal.h>

#include "attach.h"
#include "counter.h"
#include "lane.h"
#include "lane_call.h"
#include "lane_grant.h"
#include "lane_map.h"
#include "process.h"

/* Threads race here, which can only make the count a little late. */
static bool is_busy(struct ltt_lanes *lanes)
{
	unsigned int calls = READ_ONCE(lanes->calls) + 1;

	if (jiffies - READ_ONCE(lanes->calls_since) > HZ) {
		WRITE_ONCE(lanes->calls_since, jiffies);
		calls = 1;
	}
	WRITE_ONCE(lanes->calls, calls % LTT_LANE_CALLS);
	return calls == LTT_LANE_CALLS;
}

/* Lifts the bar that probe_clone() sets, if no task could write without being restarted. */
static bool check_sharers(struct ltt_lanes *lanes)
{
	/* Pairs with probe_clone(): we see each child that it has counted. */
	int sharers = atomic_read_acquire(&lanes->sharers);
	struct task_struct *thread;

	if (sharers == READ_ONCE(lanes->sharers_gone))
		return true;
	if (ltt_current_shares_mm())
		return false;
	for_each_thread(current, thread) {
		if (!(READ_ONCE(thread->flags) & (LTT_PF_WORKER | PF_EXITING)) &&
		    !ltt_task_has_rseq(thread))
			return false;
	}
	WRITE_ONCE(lanes->sharers_gone, sharers);
	return true;
}

static void grant(struct page **pages)
{
	struct ltt_process *process = ltt_process_find(current->mm);

	if (!process || process->lanes.granted || process->lanes.interest != LTT_LANES_WANTED ||
	    ltt_attach_is_under_way(process))
		return;
	if (pages && ltt_attach_list_lane_traces(process) && ltt_counter_is_steady())
		ltt_lane_grant(process, pages);
	else
		WRITE_ONCE(process->lanes.interest,
			   process->lanes.pages ? LTT_LANES_PAST : LTT_LANES_NONE);
}

/*
 * A writer waits for neither lock, but tries again after as many calls. It may wait for the
 * array of pages to be allocated, once, as it would in its first fault on a lane.
 */
static void try_to_grant(void)
{
	struct page **pages;

	if (!mmap_read_trylock(current->mm))
		return;
	pages = ltt_lane_map_pages();
	if (!IS_ERR(pages) && mutex_trylock(&ltt_lock)) {
		grant(pages);
		mutex_unlock(&ltt_lock);
	}
	mmap_read_unlock(current->mm);
}

/*
 * Opens the caller's lane after it has written an event by call, or brings its process
 * nearer to having lanes. @counts says that the event could have gone by lane.
 */
void ltt_lane_after_call(bool counts)
{
	struct ltt_process *process;
	bool earned = false;

	rcu_read_lock();
	process = ltt_process_find(current->mm);
	if (process && ltt_lanes_may_open(&process->lanes))
		ltt_lane_reopen(process);
	else if (process && counts)
		earned = is_busy(&process->lanes) && check_sharers(&process->lanes);
	rcu_read_unlock();
	if (earned)
		try_to_grant();
}
