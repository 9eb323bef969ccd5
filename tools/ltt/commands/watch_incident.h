/* SPDX-License-Identifier: GPL-2.0 */
/* What is kept of a trigger's firing, until its snapshot has been saved and --run has begun. */
#ifndef LTT_WATCH_INCIDENT_H
#define LTT_WATCH_INCIDENT_H

#include <sys/queue.h>

#include "event/trigger.h"

/**
 * struct incident - Use incident_new().
 * @time: when the expression came to hold, since the kernel's boot
 * @since: the time of the first event that the snapshot should have
 * @cpu: of that event
 * @text: what happened, in one line that is safe to show
 * @variables: for the environment of --run: "NAME=VALUE", each with its NUL
 * @link: for whoever keeps it
 */
struct incident {
	uint64_t time, since;
	uint32_t cpu;
	char *text;
	struct outbuf variables;

	STAILQ_ENTRY(incident) link;
};

struct incident *incident_new(const struct firing *firing);
void incident_free(struct incident *incident);

/* Puts its variables in the environment, in place of any that an outer ltt has left there. */
void incident_export(const struct incident *incident);

#endif
