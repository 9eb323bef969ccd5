/* SPDX-License-Identifier: GPL-2.0 */
/* The quick way into a ring for the scheduler's events, of which nearly each has a new thread. */
#ifndef _LTT_RING_SCHED_H
#define _LTT_RING_SCHED_H

#include "describe.h"
#include "ring.h"

/* Writes the control records that name @task, in a packet that has room for them. */
static __always_inline bool ltt_ring_write_task(struct ltt_ring *ring, struct task_struct *task,
						u64 now)
{
	struct ltt_thread *thread = (struct ltt_thread *)(ring->pos + sizeof(struct ltt_record));
	const struct task_struct *leader;

	if (!ltt_describe_thread(&ring->writer, thread, task, ring->channel->viewer))
		return false;
	ltt_ring_append(ring, now, 0, LTT_CONTROL_THREAD, sizeof(*thread));
	ring->marked = 0;

	leader = READ_ONCE(task->group_leader);
	if (leader != task && !ltt_identity_has_name_of(&ring->writer, leader))
		ltt_copy_name(ltt_ring_append(ring, now, 0, LTT_CONTROL_PROCESS, LTT_COMM_SIZE),
			      leader->comm);
	return true;
}

/**
 * ltt_ring_append_sched() - start the record of one of the scheduler's events
 * @ring: of the caller's CPU
 * @task: whom the event is about
 * @id: which event
 * @size: of its payload, which the caller fills in and pads before it unlocks the ring
 * @now: no earlier than any record
 * @has_lane: a lane is attached for this ring, and has been collected until @now
 *
 * Context: an RCU read section.
 * Return: the place for the payload, or NULL if the event was counted as lost or @task is gone.
 */
static __always_inline void *ltt_ring_append_sched(struct ltt_ring *ring, struct task_struct *task,
						   enum ltt_sched_event id, size_t size, u64 now,
						   bool has_lane)
{
	if (unlikely(!ltt_ring_surely_fits(ring, size) || upper_32_bits(now) != ring->time_high ||
		     !ring->writer.pid)) {
		if (!ltt_ring_prepare_sched(ring, task, size, now, has_lane))
			return NULL;
	} else if (!ltt_identity_is_of(&ring->writer, task) &&
		   !ltt_ring_write_task(ring, task, now)) {
		return NULL;
	}
	ring->num_events++;
	return ltt_ring_append(ring, now, LTT_SCHED_FAC_ID, id, size);
}

#endif /* _LTT_RING_SCHED_H */
