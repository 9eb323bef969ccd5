/* SPDX-License-Identifier: GPL-2.0 */
/* Who has had one CPU lately, as far as the switches of traced threads tell. Zeroed, it is empty. */
#ifndef LTT_TURNS_H
#define LTT_TURNS_H

#include <linux/ltt_format.h>
#include <stddef.h>
#include <stdint.h>

#define TURNS_MAX 64

/* @task left the CPU at @end. Untraced tasks may have run between the last turn and it. */
struct turn {
	int64_t end;
	struct ltt_sched_task task;
};

struct turns {
	struct turn ring[TURNS_MAX];
	uint64_t count;
};

/* @age is 0 for the latest. */
static inline const struct turn *turns_get(const struct turns *turns, size_t age)
{
	return &turns->ring[(turns->count - 1 - age) % TURNS_MAX];
}

/* How many of those that are kept ended after @time. */
static inline size_t turns_count_after(const struct turns *turns, int64_t time)
{
	size_t age = 0;

	while (age < TURNS_MAX && age < turns->count && turns_get(turns, age)->end > time)
		age++;
	return age;
}

/* A switch between two traced threads is told twice, and counts once. */
static inline void turns_add(struct turns *turns, int64_t end, const struct ltt_sched_task *task)
{
	if (!turns->count || turns_get(turns, 0)->end < end)
		turns->ring[turns->count++ % TURNS_MAX] = (struct turn){ end, *task };
}

#endif
