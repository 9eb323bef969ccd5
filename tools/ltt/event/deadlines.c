// SPDX-License-Identifier: GPL-2.0
#include "event/deadlines.h"

static void put(struct deadline **heap, size_t place, struct deadline *deadline)
{
	heap[place] = deadline;
	deadline->place = place;
}

/* Moves the hole at @place up or down, until @deadline fits it. */
static void settle(struct deadlines *deadlines, size_t place, struct deadline *deadline)
{
	struct deadline **heap = deadlines->heap.items;

	for (; place > 1 && heap[place / 2]->time > deadline->time; place /= 2)
		put(heap, place, heap[place / 2]);
	for (size_t child; (child = 2 * place) <= deadlines->count; place = child) {
		child += child < deadlines->count && heap[child + 1]->time < heap[child]->time;
		if (heap[child]->time >= deadline->time)
			break;
		put(heap, place, heap[child]);
	}
	put(heap, place, deadline);
}

void deadlines_add(struct deadlines *deadlines, struct deadline *deadline, int64_t time)
{
	deadline->time = time;
	table_at(&deadlines->heap, ++deadlines->count, sizeof(deadline));
	settle(deadlines, deadlines->count, deadline);
}

bool deadlines_remove(struct deadlines *deadlines, struct deadline *deadline)
{
	struct deadline **heap = deadlines->heap.items, *last;

	if (!deadline->place)
		return false;
	last = heap[deadlines->count--];
	if (last != deadline)
		settle(deadlines, deadline->place, last);
	deadline->place = 0;
	return true;
}
