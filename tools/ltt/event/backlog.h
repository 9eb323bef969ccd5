/* SPDX-License-Identifier: GPL-2.0 */
/* What has happened since the oldest span began whose verdict is still unknown, in order. */
#ifndef LTT_BACKLOG_H
#define LTT_BACKLOG_H

#include "event/event_copy.h"
#include "event/states.h"

enum item_type {
	ITEM_BEGAN, /* @span, inside @around */
	ITEM_CLOSED, /* @span, which may have finished inside its namesake @around */
	ITEM_SPAN, /* @span is handed over; the item has a reference */
	ITEM_STRAY, /* an end has no beginning */
	ITEM_EVENT, /* @copy */
	ITEM_TALLY, /* an event of which only @tally is wanted */
	ITEM_RENAMING,
	ITEM_LOSS,
	ITEM_STRETCH,
};

struct stretch_copy {
	struct stretch stretch;
	struct cause cause;
	const struct thread *thread;
};

/**
 * struct item - one thing that happened
 * @type: enum item_type
 * @matches: the expression holds for it alone
 * @is_elsewhere: its span or its parent decides whether it is kept, and not its thread
 * @took_switch: as struct states has it
 * @size: an ITEM_TALLY's event's; for the others, the bytes that they keep allocated
 * @around: was open at the time, so its ITEM_SPAN comes later and keeps it; may be NULL
 * @span: see enum item_type
 * @number: an ITEM_BEGAN's, from foresight_number()
 * @stray: likewise
 * @copy: likewise
 * @renaming: whose name is allocated
 * @loss: allocated
 * @stretch: allocated
 * @tally: what a summary counts
 */
struct item {
	uint8_t type;
	bool matches, is_elsewhere, took_switch;
	uint32_t size;
	struct span *around;
	union {
		struct {
			struct span *span;
			uint64_t number;
		};
		struct {
			struct span_kind *kind;
			const struct thread *thread;
		} stray;
		struct event_copy *copy;
		struct {
			struct process *process;
			struct comm *name;
		} renaming;
		struct loss *loss;
		struct stretch_copy *stretch;
		struct {
			const struct name *name;
			const struct thread *thread;
			int64_t time;
		} tally;
	};
};

/* A ring, which is no larger than it has had to be. Zeroed, it is empty. Free @items. */
struct backlog {
	struct item *items;
	size_t capacity; /* a power of two */
	size_t first, count;
};

void backlog_grow(struct backlog *backlog);

static inline struct item *backlog_at(const struct backlog *backlog, size_t index)
{
	return &backlog->items[(backlog->first + index) & (backlog->capacity - 1)];
}

/* The caller sets the other members that the type has. */
static inline struct item *backlog_add(struct backlog *backlog, enum item_type type,
				       struct span *around)
{
	struct item *item;

	if (unlikely(backlog->count == backlog->capacity))
		backlog_grow(backlog);
	item = backlog_at(backlog, backlog->count++);
	item->type = type;
	item->is_elsewhere = false;
	item->around = around;
	return item;
}

static inline void backlog_drop_first(struct backlog *backlog)
{
	backlog->first++;
	backlog->count--;
}

#endif
