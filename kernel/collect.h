/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The loop that copies a lane's records into a packet. The lane's process may write
 * anything there at any moment, so each word that matters is read once, and then checked.
 *
 * It is a plain function over memory. The fuzzer and the benchmark compile it for user
 * space, and provide what the kernel's headers do here.
 */
#ifndef _LTT_COLLECT_H
#define _LTT_COLLECT_H

#include <linux/ltt_format.h>

#ifdef __KERNEL__
#include <linux/bitops.h>
#include <linux/nospec.h>

#include "compat.h"
#endif

/* Payloads are copied in blocks, so up to a block past a record is read and written. */
#define LTT_COLLECT_BLOCK 16
#define LTT_LANE_LIMIT (LTT_LANE_SIZE - LTT_COLLECT_BLOCK)

/**
 * struct ltt_collect - the state of one pass over a lane
 * @cycles: the low half of the counter when the lane was opened
 * @rate: nanoseconds per cycle, times 2^32
 * @opened: the time of the opening
 * @earliest: no record gets an earlier time
 * @latest: no record gets a later time
 * @num_events: in the selected facility
 * @wanted: a bit for each of them
 * @pos: where the next record goes
 * @room: bytes that were left there at the last reservation. The block that follows them
 *	may be overwritten.
 * @time_end: a record needs a new reservation from this time on
 * @stored: records written since the caller last cleared this
 *
 * The caller sets the first five, and zeroes the rest.
 */
struct ltt_collect {
	u32 cycles;
	u64 rate;
	u64 opened;
	u64 earliest;
	u64 latest;
	u32 num_events;
	const unsigned long *wanted;
	u8 *pos;
	size_t room;
	u64 time_end;
	u32 stored;
};

/* Sets @num_events and @wanted. Returns false if a lane may not have this facility. */
typedef bool ltt_collect_select(struct ltt_collect *collect, u32 fac_id);

/*
 * Makes room for a record with a payload of @size, and sets @pos, @room and @time_end,
 * which is at most @latest + 1. Returns false if the event is to be left out.
 */
typedef bool ltt_collect_reserve(struct ltt_collect *collect, size_t size, u64 time);

static __always_inline void ltt_collect_word(u8 *to, const u8 *from)
{
	put_unaligned(get_unaligned((const u64 *)from), (u64 *)to);
}

/* It also zeroes the padding. */
static __always_inline void ltt_collect_payload(u8 *to, const u8 *from, size_t size)
{
	size_t at = 0;

	do {
		ltt_collect_word(to + at, from + at);
		ltt_collect_word(to + at + sizeof(u64), from + at + sizeof(u64));
		at += LTT_COLLECT_BLOCK;
	} while (at < size);
	put_unaligned(0, (u32 *)(to + size));
}

/**
 * ltt_collect() - copy the wanted records of a lane, and give them their times
 * @collect: the state
 * @lane: LTT_LANE_SIZE bytes
 * @at: the offset of the first record; a multiple of LTT_ALIGNMENT
 * @end: that after the last; from @at to LTT_LANE_LIMIT
 * @select: called whenever the facility changes
 * @reserve: called for the first wanted record, and whenever one does not fit
 *
 * Return: false if it stopped at a malformed record.
 */
static __always_inline bool ltt_collect(struct ltt_collect *collect, const u8 *lane, size_t at,
					size_t end, ltt_collect_select *select,
					ltt_collect_reserve *reserve)
{
	u64 time = collect->earliest;
	/* The packet has room for all of the lane up to this offset. */
	size_t reserved = 0;
	u32 selected = 0;

	while (at < end) {
		/* The mask keeps even a mispredicted branch within the lane. */
		const struct ltt_record *from = (const void *)(lane + at % LTT_LANE_SIZE);
		u32 event_and_size = READ_ONCE(from->event_and_size);
		size_t size = LTT_RECORD_SIZE(event_and_size);
		size_t length = ALIGN(sizeof(*from) + size, LTT_ALIGNMENT);
		u32 id = LTT_RECORD_EVENT(event_and_size);
		struct ltt_record *to;
		u32 fac_id, cycles;

		at += length;
		if (unlikely(at > end))
			return false;
		fac_id = READ_ONCE(from->fac_id);
		if (unlikely(fac_id != selected) && !select(collect, fac_id))
			return false;
		selected = fac_id;
		if (unlikely(id >= collect->num_events))
			return false;
		id = array_index_nospec(id, collect->num_events);
		if (unlikely(!test_bit(id, collect->wanted)))
			continue;

		cycles = READ_ONCE(from->time) - collect->cycles;
		time = max(time, collect->opened + (cycles * collect->rate >> 32));
		if (unlikely(time >= collect->time_end || at > reserved)) {
			time = min(time, collect->latest);
			reserved = 0;
			if (!reserve(collect, size, time))
				continue;
			reserved = at - length + collect->room;
		}

		to = (struct ltt_record *)collect->pos;
		collect->pos += length;
		collect->stored++;
		to->time = (u32)time;
		to->fac_id = fac_id;
		to->event_and_size = event_and_size;
		ltt_collect_payload((u8 *)(to + 1), (const u8 *)(from + 1), size);
	}
	return true;
}

#endif /* _LTT_COLLECT_H */
