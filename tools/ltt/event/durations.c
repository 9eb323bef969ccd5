// SPDX-License-Identifier: GPL-2.0
/*
 * Durations with the same three leading digits and the same power of ten share a
 * bucket. Only buckets in use take room, since a trace may have thousands of
 * kinds of span with a handful of durations each. A slot holds a bucket's number
 * above its count. The slots are an open hash table, and in the end are sorted.
 */
#include "event/durations.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

#define DIGITS_LIMIT 1000
#define COUNT_BITS 48
#define EVEN_ROWS 12

/* Buckets are numbered in the order of their durations. */
static uint32_t bucket_of(uint64_t ns)
{
	uint32_t decade = 0;

	for (; ns >= DIGITS_LIMIT; ns /= 10)
		decade++;
	return decade * DIGITS_LIMIT + ns;
}

static uint64_t width_of(uint32_t bucket)
{
	uint64_t width = 1;

	for (; bucket >= DIGITS_LIMIT; bucket -= DIGITS_LIMIT)
		width *= 10;
	return width;
}

static uint64_t slot_start(uint64_t slot)
{
	return (slot >> COUNT_BITS) % DIGITS_LIMIT * width_of(slot >> COUNT_BITS);
}

static uint64_t slot_count(uint64_t slot)
{
	return slot & ((UINT64_C(1) << COUNT_BITS) - 1);
}

/* The bucket's slot, or the free one that it should get. */
static uint64_t *find_slot(const struct durations *durations, uint32_t bucket)
{
	for (uint32_t i = bucket * 0x9e3779b1U >> 16;; i++) {
		uint64_t *slot = &durations->slots[i & (durations->num_slots - 1)];

		if (*slot >> COUNT_BITS == bucket || !*slot)
			return slot;
	}
}

static void grow(struct durations *durations)
{
	const struct durations old = *durations;

	durations->num_slots = MAX(2 * old.num_slots, 4);
	durations->slots = xcalloc(durations->num_slots, sizeof(*durations->slots));
	for (uint32_t i = 0; i < old.num_slots; i++) {
		if (old.slots[i])
			*find_slot(durations, old.slots[i] >> COUNT_BITS) = old.slots[i];
	}
	free(old.slots);
}

static inline void add_to_bucket(struct durations *durations, uint32_t bucket, uint64_t count)
{
	uint64_t *slot;

	if (durations->num_used >= durations->num_slots / 2)
		grow(durations);
	slot = find_slot(durations, bucket);
	durations->num_used += !*slot;
	*slot = (*slot | (uint64_t)bucket << COUNT_BITS) + count;
}

void durations_add(struct durations *durations, uint64_t ns)
{
	/* Only a damaged trace has longer ones. The histogram's last row must end within 64 bits. */
	ns = MIN(ns, INT64_MAX);
	add_to_bucket(durations, bucket_of(ns), 1);
	durations->min = durations->count ? MIN(durations->min, ns) : ns;
	durations->max = MAX(durations->max, ns);
	durations->count++;
}

void durations_merge(struct durations *durations, const struct durations *more)
{
	if (!more->count)
		return;
	for (uint32_t i = 0; i < more->num_slots; i++) {
		if (more->slots[i])
			add_to_bucket(durations, more->slots[i] >> COUNT_BITS,
				      slot_count(more->slots[i]));
	}
	durations->min = durations->count ? MIN(durations->min, more->min) : more->min;
	durations->max = MAX(durations->max, more->max);
	durations->count += more->count;
}

static int compare_slots(const void *left, const void *right)
{
	const uint64_t *a = left, *b = right;

	return ORDER(*a, *b);
}

void durations_finish(struct durations *durations)
{
	uint32_t used = 0;

	for (uint32_t i = 0; i < durations->num_slots; i++) {
		if (durations->slots[i])
			durations->slots[used++] = durations->slots[i];
	}
	if (used)
		qsort(durations->slots, used, sizeof(*durations->slots), compare_slots);
}

void durations_free(struct durations *durations)
{
	free(durations->slots);
}

uint64_t durations_percentile(const struct durations *durations, unsigned int percent)
{
	uint64_t rank = (durations->count * percent + 99) / 100;
	const uint64_t *slot = durations->slots;

	if (!durations->count)
		return 0;
	for (; slot_count(*slot) < rank; slot++)
		rank -= slot_count(*slot);
	return MAX(slot_start(*slot), durations->min);
}

struct bucket durations_bucket(const struct durations *durations, size_t index)
{
	if (index >= durations->num_used)
		return (struct bucket){};
	return (struct bucket){ slot_start(durations->slots[index]),
				slot_count(durations->slots[index]) };
}

/* The first of 1, 2, 5, 10, 20... above @ns. */
static uint64_t round_number_above(uint64_t ns)
{
	uint64_t scale = 1;

	while (ns / scale >= 10)
		scale *= 10;
	return scale * (ns < scale ? 1 : ns < 2 * scale ? 2 : ns < 5 * scale ? 5 : 10);
}

/* 0 for rows that grow. A row never splits a bucket. */
static uint64_t row_width(const struct durations *durations)
{
	if (durations->max / 10 > durations->min)
		return 0;
	return MAX(round_number_above((durations->max - durations->min) / EVEN_ROWS),
		   width_of(bucket_of(durations->max)));
}

void durations_histogram(const struct durations *durations, struct histogram *histogram)
{
	uint64_t width = row_width(durations);
	uint64_t from = width ? durations->min - durations->min % width : 0;
	uint32_t next = 0;

	histogram->num_rows = 0;
	while (durations->count && from <= durations->max) {
		struct histogram_row row = { from, width ? from + width : round_number_above(from),
					     0 };

		from = row.to;
		if (row.to <= durations->min)
			continue;
		while (next < durations->num_used && slot_start(durations->slots[next]) < row.to)
			row.count += slot_count(durations->slots[next++]);
		histogram->rows[histogram->num_rows++] = row;
	}
}
