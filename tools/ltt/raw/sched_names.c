// SPDX-License-Identifier: GPL-2.0
#include "raw/sched_names.h"

#include <string.h>

static const char *const names[SCHED_NUM_EVENTS] = {
	[LTT_SCHED_OFF_CPU] = LTT_SCHED_FACILITY ":off_cpu",
	[LTT_SCHED_WAKEUP] = LTT_SCHED_FACILITY ":wakeup",
	[LTT_SCHED_ON_CPU] = LTT_SCHED_FACILITY ":on_cpu",
	[LTT_SCHED_FORK] = LTT_SCHED_FACILITY ":fork",
	[LTT_SCHED_EXEC] = LTT_SCHED_FACILITY ":exec",
	[LTT_SCHED_EXIT] = LTT_SCHED_FACILITY ":exit",
};

const char *sched_event_name(enum ltt_sched_event event)
{
	return names[event];
}

bool sched_event_find(const char *name, enum ltt_sched_event *event)
{
	for (unsigned int i = 0; i < SCHED_NUM_EVENTS; i++) {
		if (strcmp(name, names[i]))
			continue;
		if (event)
			*event = i;
		return true;
	}
	return false;
}
