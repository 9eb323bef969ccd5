/* SPDX-License-Identifier: GPL-2.0 */
/* Any number of durations in little memory, each kept to three significant digits. */
#ifndef LTT_DURATIONS_H
#define LTT_DURATIONS_H

#include <stddef.h>
#include <stdint.h>

#define HISTOGRAM_ROWS_MAX 64

/* In nanoseconds. Zeroed, it is empty. The first three members are exact. */
struct durations {
	uint64_t count, min, max;

	/* private: */
	uint64_t *slots;
	uint32_t num_slots, num_used;
};

/* The durations from @from to just under @to. */
struct histogram_row {
	uint64_t from, to, count;
};

struct histogram {
	struct histogram_row rows[HISTOGRAM_ROWS_MAX];
	size_t num_rows;
};

void durations_add(struct durations *durations, uint64_t ns);
void durations_merge(struct durations *durations, const struct durations *more);
/* Call this once, after those two and before the functions below. */
void durations_finish(struct durations *durations);
void durations_free(struct durations *durations);

/* By nearest rank, rounded down to three digits. 0 if there is no duration. */
uint64_t durations_percentile(const struct durations *durations, unsigned int percent);

/* The durations that share three digits. */
struct bucket {
	uint64_t from, count;
};

/* The shortest come first. @count is 0 after the last. */
struct bucket durations_bucket(const struct durations *durations, size_t index);

/* Rows that grow as 1, 2, 5, 10; or even ones, if the durations are close together. */
void durations_histogram(const struct durations *durations, struct histogram *histogram);

#endif
