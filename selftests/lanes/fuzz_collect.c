// SPDX-License-Identifier: GPL-2.0
/*
 * The module's collecting loop on any lane, beside a slow walk that is plainly right. The lane
 * and each reservation are allocations of their own, so that a byte too far is reported.
 */
#include <assert.h>
#include <stdlib.h>

#include "collect.h"

#define NUM_FACILITIES 3
#define NUM_EVENTS 5
#define RECORDS_MAX (LTT_LANE_SIZE / sizeof(struct ltt_record))

/* An input is this, and then what follows the lane's header. */
struct settings {
	u64 rate;
	u32 opened, to_earliest, to_latest, cycles;
	u8 wanted, spare_words, refusals;
};

static struct settings settings;
static unsigned long wanted_bits[NUM_FACILITIES + 1];

static struct {
	u8 *start, *end;
	u64 time;
} reservations[RECORDS_MAX];
static size_t num_reservations, num_asked, num_refused;

static bool select_facility(struct ltt_collect *collect, u32 fac_id)
{
	if (!fac_id || fac_id > NUM_FACILITIES)
		return false;
	collect->num_events = NUM_EVENTS;
	collect->wanted = &wanted_bits[fac_id];
	return true;
}

static void end_reservation(const struct ltt_collect *collect)
{
	if (num_reservations)
		reservations[num_reservations - 1].end = collect->pos;
}

static size_t reserve(struct ltt_collect *collect, size_t size, u64 time)
{
	size_t room = ALIGN(sizeof(struct ltt_record) + size, LTT_ALIGNMENT) +
		      settings.spare_words * LTT_ALIGNMENT;

	assert(size <= LTT_LANE_LIMIT);
	end_reservation(collect);
	if (settings.refusals >> num_asked++ % CHAR_BIT & 1) {
		num_refused++;
		return 0;
	}
	collect->pos = malloc(room + LTT_COLLECT_BLOCK);
	reservations[num_reservations].start = collect->pos;
	reservations[num_reservations++].time = time;
	return room;
}

static size_t length_of(const struct ltt_record *record)
{
	return ALIGN(sizeof(*record) + LTT_RECORD_SIZE(record->event_and_size), LTT_ALIGNMENT);
}

/* Lists the wanted records up to the first that is malformed. Returns whether there is none. */
static bool walk(const struct ltt_collect *collect, const struct ltt_record **list, size_t *count)
{
	const struct ltt_record *record;

	for (size_t at = sizeof(struct ltt_lane); at < collect->end; at += length_of(record)) {
		record = (const void *)(collect->lane + at);
		if (at + length_of(record) > collect->end || !record->fac_id ||
		    record->fac_id > NUM_FACILITIES ||
		    LTT_RECORD_EVENT(record->event_and_size) >= NUM_EVENTS)
			return false;
		if (wanted_bits[record->fac_id] >> LTT_RECORD_EVENT(record->event_and_size) & 1)
			list[(*count)++] = record;
	}
	return true;
}

static bool is_copy(const struct ltt_record *copy, const struct ltt_record *of)
{
	return copy->fac_id == of->fac_id && copy->event_and_size == of->event_and_size &&
	       !memcmp(copy + 1, of + 1, LTT_RECORD_SIZE(of->event_and_size));
}

static void check_padding(const struct ltt_record *record)
{
	size_t at = sizeof(*record) + LTT_RECORD_SIZE(record->event_and_size);

	for (; at < length_of(record); at++)
		assert(!((const u8 *)record)[at]);
}

/* The packets must have the listed records but for those refused, with times that are in order. */
static void check_output(const struct ltt_collect *collect, const struct ltt_record **list,
			 size_t count)
{
	u64 last = collect->earliest;
	size_t next = 0, stored = 0;

	for (size_t i = 0; i < num_reservations; i++) {
		const struct ltt_record *record;

		for (u8 *at = reservations[i].start; at < reservations[i].end;
		     at += length_of(record), stored++) {
			u64 time;

			record = (const void *)at;
			time = (reservations[i].time & ~(u64)U32_MAX) | record->time;
			assert(time >= last && time <= collect->latest);
			last = time;
			check_padding(record);
			do {
				assert(next < count);
			} while (!is_copy(record, list[next++]));
		}
		free(reservations[i].start);
	}
	assert(stored == collect->stored && stored + num_refused == count);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	const struct ltt_record *list[RECORDS_MAX];
	struct ltt_collect collect = {};
	size_t count = 0;
	bool sound;
	u8 *lane;

	if (size < sizeof(settings))
		return 0;
	memcpy(&settings, data, sizeof(settings));
	size = min(size - sizeof(settings), LTT_LANE_LIMIT - sizeof(struct ltt_lane));
	lane = calloc(1, LTT_LANE_SIZE);
	memcpy(lane + sizeof(struct ltt_lane), data + sizeof(settings), size);
	for (int i = 1; i <= NUM_FACILITIES; i++)
		wanted_bits[i] = settings.wanted >> i;
	num_reservations = num_asked = num_refused = 0;

	collect.lane = lane;
	collect.end = (sizeof(struct ltt_lane) + size) & -LTT_ALIGNMENT;
	collect.cycles = settings.cycles;
	collect.rate = settings.rate;
	collect.opened = settings.opened;
	collect.earliest = collect.opened + settings.to_earliest;
	collect.latest = collect.earliest + settings.to_latest;
	sound = ltt_collect(&collect, sizeof(struct ltt_lane), select_facility, reserve);
	end_reservation(&collect);

	assert(sound == walk(&collect, list, &count));
	check_output(&collect, list, count);
	free(lane);
	return 0;
}
