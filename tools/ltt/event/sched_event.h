/* SPDX-License-Identifier: GPL-2.0 */
/* What one of the scheduler's events says. A stored trace may give it any fields at all. */
#ifndef LTT_SCHED_EVENT_H
#define LTT_SCHED_EVENT_H

#include "event/event.h"

union sched_event {
	struct ltt_sched_off_cpu off_cpu;
	struct ltt_sched_task waker, prev;
	struct ltt_sched_fork fork;
	uint32_t old_tid;
	struct ltt_sched_exit exit;
};

/*
 * For an event whose type is the scheduler's. Returns false if it lacks a field, or has one of
 * another type. What does not apply is zero, so equal tasks have equal bytes.
 */
bool sched_event_read(const struct event *event, union sched_event *result);

#endif
