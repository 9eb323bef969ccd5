/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Durations in consecutive batches. A machine's speed drifts, so spans that are close in time are
 * alike, and how much the batches differ shows noise that single spans do not.
 */
#ifndef LTT_BATCHES_H
#define LTT_BATCHES_H

#include "event/durations.h"

#define BATCHES_MAX 32

/* Zeroed, it is empty. Neighbours are joined whenever all are full, so at least half are in use. */
struct batches {
	struct durations *items;
	size_t count;

	/* private: */
	unsigned int num_joins;
};

void batches_add(struct batches *batches, uint64_t ns);
void batches_finish(struct batches *batches);
void batches_free(struct batches *batches);

#endif
