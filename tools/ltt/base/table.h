/* SPDX-License-Identifier: GPL-2.0 */
/* An array that grows to hold any index that is asked for. New items are zero, and all may move. */
#ifndef LTT_TABLE_H
#define LTT_TABLE_H

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/* Zeroed, it is empty. Free @items. */
struct table {
	void *items;
	size_t count;
};

static inline void *table_at(struct table *table, size_t index, size_t item_size)
{
	if (unlikely(index >= table->count)) {
		size_t count = 2 * index + 16;

		table->items = xreallocarray(table->items, count, item_size);
		memset((char *)table->items + table->count * item_size, 0,
		       (count - table->count) * item_size);
		table->count = count;
	}
	return (char *)table->items + index * item_size;
}

#endif
