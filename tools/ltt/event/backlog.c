// SPDX-License-Identifier: GPL-2.0
#include "event/backlog.h"

#include <sys/param.h>

#define CAPACITY_MIN 64

/* The ring is full, so the items before its first are those that have wrapped around. */
void backlog_grow(struct backlog *backlog)
{
	const size_t old = backlog->capacity;

	backlog->first = old ? backlog->first & (old - 1) : 0;
	backlog->capacity = MAX(2 * old, CAPACITY_MIN);
	backlog->items = xreallocarray(backlog->items, backlog->capacity, sizeof(struct item));
	memcpy(backlog->items + old, backlog->items, backlog->first * sizeof(struct item));
}
