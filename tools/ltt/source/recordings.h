/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The recordings with the scheduler's events that some sources come from. Snapshots of one
 * flight recorder are one recording, which has gaps where none of them reaches.
 */
#ifndef LTT_RECORDINGS_H
#define LTT_RECORDINGS_H

#include "event/coverage.h"
#include "source/source.h"

struct sched_recording {
	struct coverage coverage;
	size_t num_sources;
};

/* Zeroed, it is empty. */
struct recordings {
	struct sched_recording *items;
	size_t count;

	/* private: */
	struct map by_source;
};

/* Comes once each stream has had its first entry, and the sources' clocks are aligned. */
void recordings_find(struct recordings *recordings, struct source *const *sources, size_t count);
void recordings_free(struct recordings *recordings);

/* NULL if @source has none of the scheduler's events. */
struct sched_recording *recordings_of(const struct recordings *recordings,
				      const struct source *source);

#endif
