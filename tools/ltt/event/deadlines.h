/* SPDX-License-Identifier: GPL-2.0 */
/* Times to come, of which the earliest is wanted. Any of them can be taken out again. */
#ifndef LTT_DEADLINES_H
#define LTT_DEADLINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/table.h"

/* Zeroed, it is not set. */
struct deadline {
	int64_t time;
	size_t place; /* in the heap, from 1 */
};

/* Zeroed, it is empty. Free @heap.items. */
struct deadlines {
	struct table heap;
	size_t count;
};

void deadlines_add(struct deadlines *deadlines, struct deadline *deadline, int64_t time);
/* Returns whether it was set. */
bool deadlines_remove(struct deadlines *deadlines, struct deadline *deadline);

/* NULL if there is none. */
static inline struct deadline *deadlines_first(const struct deadlines *deadlines)
{
	return deadlines->count ? ((struct deadline **)deadlines->heap.items)[1] : NULL;
}

#endif
