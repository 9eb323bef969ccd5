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
 * @lane: LTT_LANE_SIZE bytes
 * @end: the offset after its last record; at most LTT_LANE_LIMIT
 * @cycles: the low half of the counter when the lane was opened
 * @rate: nanoseconds per cycle, times 2^32
 * @opened: the time of the opening
 * @earliest: no record gets an earlier time
 * @latest: no record gets a later time
 * @fac_id: the selected facility
 * @num_events: in it
 * @wanted: a bit for each of them
 * @pos: where the next record goes
 * @time_end: a record needs a new reservation from this time on
 * @reserved: so does one that ends after this offset in the lane
 * @stored: records written since the caller last cleared this
 *
 * The caller sets the members up to @latest.
 */
struct ltt_collect {
	const u8 *lane;
	size_t end;
	u32 cycles;
	u64 rate;
	u64 opened;
	u64 earliest;
	u64 latest;
	u32 fac_id;
	u32 num_events;
	const unsigned long *wanted;
	u8 *pos;
	u64 time_end;
	size_t reserved;
	u32 stored;
};

/* Sets @num_events and @wanted. Returns false if a lane may not have this facility. */
typedef bool ltt_collect_select(struct ltt_collect *collect, u32 fac_id);

/*
 * Makes room for a record with a payload of @size, and sets @pos. Returns the
 * bytes that are free there, with a block to spare, or 0 if the event is to be left out.
 */
typedef size_t ltt_collect_reserve(struct ltt_collect *collect, size_t size, u64 time);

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

/* A record's second and third words. Lanes are little-endian. */
static __always_inline u64 ltt_collect_read_ids(const struct ltt_record *record)
{
	u64 ids = get_unaligned((const u64 *)&record->fac_id);

	/* They are not aligned enough for READ_ONCE(), and must not be read again either. */
	OPTIMIZER_HIDE_VAR(ids);
	return ids;
}

/* Returns 1 if the event is wanted, 0 if it is not, and -1 if there is no such event. */
static __always_inline int ltt_collect_check(struct ltt_collect *collect, u32 fac_id, u32 id,
					     ltt_collect_select *select)
{
	if (fac_id != collect->fac_id && !select(collect, fac_id))
		return -1;
	collect->fac_id = fac_id;
	if (unlikely(id >= collect->num_events))
		return -1;
	return test_bit(array_index_nospec(id, collect->num_events), collect->wanted);
}

/* Returns whether the record at @at is to be stored. */
static __always_inline bool ltt_collect_make_room(struct ltt_collect *collect, size_t at,
						  size_t size, u64 time,
						  ltt_collect_reserve *reserve)
{
	size_t room = reserve(collect, size, time);

	collect->reserved = min(at + room, collect->end);
	/* A record has only the low half of its time. */
	collect->time_end = min(time | U32_MAX, collect->latest) + 1;
	return room;
}

/**
 * ltt_collect() - copy the wanted records of a lane, and give them their times
 * @collect: the state
 * @at: the offset of the first record; a multiple of LTT_ALIGNMENT
 * @select: called whenever the facility changes
 * @reserve: called for the first wanted record, and whenever one does not fit
 *
 * Return: false if it stopped at a malformed record.
 */
static __always_inline bool ltt_collect(struct ltt_collect *collect, size_t at,
					ltt_collect_select *select, ltt_collect_reserve *reserve)
{
	/* What is known of records with the last one's ids. At first, that they cannot fit. */
	size_t size = 0, length = LTT_LANE_SIZE;
	u64 checked = 0, time = collect->earliest;
	int wanted = 0;

	collect->fac_id = 0;
	collect->num_events = 0;
	collect->reserved = 0;
	collect->stored = 0;
	for (; at < collect->end; at += length) {
		const struct ltt_record *from =
			(const void *)(collect->lane + array_index_nospec(at, LTT_LANE_LIMIT));
		u64 ids = ltt_collect_read_ids(from);
		struct ltt_record *to;
		u32 cycles;

		if (ids != checked) {
			checked = ids;
			size = LTT_RECORD_SIZE(ids >> 32);
			length = ALIGN(sizeof(*from) + size, LTT_ALIGNMENT);
			wanted = ltt_collect_check(collect, ids, LTT_RECORD_EVENT(ids >> 32),
						   select);
			if (unlikely(wanted < 0))
				return false;
		}
		if (unlikely(!wanted))
			continue;

		cycles = READ_ONCE(from->time) - collect->cycles;
		time = max(time, collect->opened + (cycles * collect->rate >> 32));
		if (unlikely(time >= collect->time_end || at + length > collect->reserved)) {
			if (at + length > collect->end)
				return false;
			time = min(time, collect->latest);
			if (!ltt_collect_make_room(collect, at, size, time, reserve))
				continue;
		}

		to = (struct ltt_record *)collect->pos;
		collect->pos += length;
		collect->stored++;
		to->time = (u32)time;
		put_unaligned(ids, (u64 *)&to->fac_id);
		ltt_collect_payload((u8 *)(to + 1), (const u8 *)(from + 1), size);
	}
	return at == collect->end;
}

#endif /* _LTT_COLLECT_H */
