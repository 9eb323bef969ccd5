// SPDX-License-Identifier: GPL-2.0
#include "event/batches.h"

#include <stdlib.h>

#include "base/alloc.h"

static void join_neighbours(struct batches *batches)
{
	struct durations *items = batches->items;

	batches->count /= 2;
	for (size_t i = 0; i < batches->count; i++) {
		durations_merge(&items[2 * i], &items[2 * i + 1]);
		durations_free(&items[2 * i + 1]);
		items[i] = items[2 * i];
	}
	batches->num_joins++;
}

void batches_add(struct batches *batches, uint64_t ns)
{
	if (!batches->count || batches->items[batches->count - 1].count >> batches->num_joins) {
		if (batches->count == BATCHES_MAX)
			join_neighbours(batches);
		APPEND(batches->items, batches->count, (struct durations){});
	}
	durations_add(&batches->items[batches->count - 1], ns);
}

void batches_finish(struct batches *batches)
{
	for (size_t i = 0; i < batches->count; i++)
		durations_finish(&batches->items[i]);
}

void batches_free(struct batches *batches)
{
	for (size_t i = 0; i < batches->count; i++)
		durations_free(&batches->items[i]);
	free(batches->items);
}
