/* SPDX-License-Identifier: GPL-2.0 */
/* Some time of threads, split by their state, and their waits by cause. Its size is bounded. */
#ifndef LTT_SPLIT_H
#define LTT_SPLIT_H

#include "event/span_tag.h"

/* How many causes a split keeps in each of its lists. */
#define SPLIT_WAITS_MAX 16

enum thread_state {
	STATE_RUNNING,
	STATE_RUNNABLE,
	STATE_BLOCKED,
	STATE_UNKNOWN,
	NUM_STATES,
};

static inline bool state_is_wait(enum thread_state state)
{
	return state == STATE_RUNNABLE || state == STATE_BLOCKED;
}

/* Beside those of enum ltt_off_cpu_place. Where a thread was stopped does not matter. */
#define PLACE_STOPPED 0xff

/* Where a thread was blocked. What does not apply is zero. */
struct site {
	uint32_t place; /* enum ltt_off_cpu_place, or PLACE_STOPPED */
	uint32_t abi;
	int32_t call;
	bool has_arg;
	uint64_t arg;
};

/**
 * struct cause - why a thread did not run. Zeroed, it says nothing.
 * @site: of a blocked one
 * @has_task: @task is known
 * @task: who woke a blocked thread, or whom a runnable one was behind
 * @span: the innermost in which the waker was; NULL if none is known
 * @mixed_spans: this stands for several spans of @span's kind, so its fields do not apply
 */
struct cause {
	struct site site;
	bool has_task;
	struct ltt_sched_task task;
	struct span_tag *span;
	bool mixed_spans;
};

struct waits {
	struct wait *items;
	size_t count;
};

/* Zeroed, it is empty. */
struct split {
	uint64_t ns[NUM_STATES];
	bool by_kind; /* wakers' spans of one kind count as the same */

	/* private: */
	struct waits behind, blocked_in;
	struct waits other_calls; /* what @blocked_in had no room for, by call alone */
};

enum part_detail {
	PART_WHOLE, /* all that is known of its cause is there */
	PART_CALL, /* further waits in one call, with whatever argument and waker */
	PART_REST, /* further waits of any cause */
};

/* @cause is borrowed from the split. */
struct part {
	enum thread_state state;
	enum part_detail detail;
	struct cause cause;
	uint64_t ns;
};

/* They add up to the split's time. The largest comes first, and none is empty. */
struct parts {
	struct part items[3 * SPLIT_WAITS_MAX + NUM_STATES];
	size_t count;
};

/* @cause counts only for the two states of waiting. */
void split_add(struct split *split, enum thread_state state, const struct cause *cause,
	       uint64_t ns);
void split_merge(struct split *split, const struct split *more);
void split_free(struct split *split);

/* For one that is seldom needed, and so is allocated. split_delete() takes NULL too. */
struct split *split_new_by_kind(void);
void split_delete(struct split *split);

uint64_t split_total(const struct split *split);
void split_parts(const struct split *split, struct parts *parts);
/* Keeps the @max largest waits, and adds the others to the rest of their state. */
void parts_shorten(struct parts *parts, size_t max);

#endif
