/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The names of the scheduler's events belong to the kernel. A program may call its facility
 * "linux" too, but an event of its own that would get one of these names is shown under
 * another facility.
 */
#ifndef LTT_SCHED_NAMES_H
#define LTT_SCHED_NAMES_H

#include <linux/ltt_format.h>
#include <stdbool.h>

#define SCHED_NUM_EVENTS (LTT_SCHED_EXIT + 1)
#define SCHED_ALL_EVENTS ((1U << SCHED_NUM_EVENTS) - 1)
/* What goes before the name of such an event of a program's. */
#define SCHED_NAMESAKE_PREFIX "user-"

/* "linux:off_cpu", and so on. */
const char *sched_event_name(enum ltt_sched_event event);
/* Whether @name is one of those. If so, and @event is not NULL, that says which. */
bool sched_event_find(const char *name, enum ltt_sched_event *event);

#endif
