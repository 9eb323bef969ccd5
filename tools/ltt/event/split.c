// SPDX-License-Identifier: GPL-2.0
#include "event/split.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/*
 * A full list gives the place of its lightest wait to a new one, which inherits that weight.
 * This is the Space-Saving algorithm: a cause with more than 1/SPLIT_WAITS_MAX of the time
 * ends up in the list, however late it comes and however short its single waits are.
 */
struct wait {
	struct cause cause;
	uint64_t ns; /* since it got its place */
	uint64_t weight;
};

static bool is_same_site(const struct site *a, const struct site *b)
{
	return a->place == b->place && a->call == b->call && a->abi == b->abi &&
	       a->has_arg == b->has_arg && a->arg == b->arg;
}

static bool is_same_cause(const struct cause *a, const struct cause *b, bool by_kind)
{
	if (!is_same_site(&a->site, &b->site) || a->has_task != b->has_task ||
	    memcmp(&a->task, &b->task, sizeof(a->task)))
		return false;
	return a->span == b->span ||
	       (by_kind && a->span && b->span && a->span->kind == b->span->kind);
}

/* Returns the wait that had to make room, or one of no length. */
static struct wait waits_add(struct waits *waits, const struct cause *cause, uint64_t ns,
			     bool by_kind)
{
	struct wait *lightest = waits->items, dropped = {};

	for (size_t i = 0; i < waits->count; i++) {
		struct wait *wait = &waits->items[i];

		if (is_same_cause(&wait->cause, cause, by_kind)) {
			wait->cause.mixed_spans |= cause->mixed_spans ||
						   wait->cause.span != cause->span;
			wait->ns += ns;
			wait->weight += ns;
			return dropped;
		}
		if (wait->weight < lightest->weight)
			lightest = wait;
	}
	span_tag_get(cause->span);
	if (waits->count < SPLIT_WAITS_MAX) {
		APPEND(waits->items, waits->count, ((struct wait){ *cause, ns, ns }));
		return dropped;
	}
	dropped = *lightest;
	span_tag_put(dropped.cause.span);
	*lightest = (struct wait){ *cause, ns, dropped.weight + ns };
	return dropped;
}

static void add_other_call(struct split *split, const struct site *site, uint64_t ns)
{
	const struct cause call = {
		.site = { .place = site->place, .abi = site->abi, .call = site->call },
	};

	waits_add(&split->other_calls, &call, ns, false);
}

static void add_blocked(struct split *split, const struct cause *cause, uint64_t ns)
{
	const struct wait dropped = waits_add(&split->blocked_in, cause, ns, split->by_kind);

	if (dropped.ns)
		add_other_call(split, &dropped.cause.site, dropped.ns);
}

void split_add(struct split *split, enum thread_state state, const struct cause *cause, uint64_t ns)
{
	split->ns[state] += ns;
	if (state == STATE_RUNNABLE)
		waits_add(&split->behind, cause, ns, false);
	else if (state == STATE_BLOCKED)
		add_blocked(split, cause, ns);
}

void split_merge(struct split *split, const struct split *more)
{
	for (enum thread_state state = 0; state < NUM_STATES; state++)
		split->ns[state] += more->ns[state];
	for (size_t i = 0; i < more->behind.count; i++)
		waits_add(&split->behind, &more->behind.items[i].cause, more->behind.items[i].ns,
			  false);
	for (size_t i = 0; i < more->blocked_in.count; i++)
		add_blocked(split, &more->blocked_in.items[i].cause, more->blocked_in.items[i].ns);
	for (size_t i = 0; i < more->other_calls.count; i++)
		add_other_call(split, &more->other_calls.items[i].cause.site,
			       more->other_calls.items[i].ns);
}

void split_free(struct split *split)
{
	for (size_t i = 0; i < split->blocked_in.count; i++)
		span_tag_put(split->blocked_in.items[i].cause.span);
	free(split->other_calls.items);
	free(split->blocked_in.items);
	free(split->behind.items);
}

struct split *split_new_by_kind(void)
{
	return xmemdup(&(struct split){ .by_kind = true }, sizeof(struct split));
}

void split_delete(struct split *split)
{
	if (split)
		split_free(split);
	free(split);
}

uint64_t split_total(const struct split *split)
{
	uint64_t total = 0;

	for (enum thread_state state = 0; state < NUM_STATES; state++)
		total += split->ns[state];
	return total;
}

/* Equal parts stay in the order in which they came. */
static void insert_part(struct parts *parts, const struct part *part)
{
	size_t place = parts->count;

	if (!part->ns)
		return;
	for (; place && parts->items[place - 1].ns < part->ns; place--)
		parts->items[place] = parts->items[place - 1];
	parts->items[place] = *part;
	parts->count++;
}

/* Returns their sum. */
static uint64_t insert_waits(struct parts *parts, const struct waits *waits,
			     enum thread_state state, enum part_detail detail)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < waits->count; i++) {
		const struct wait *wait = &waits->items[i];

		insert_part(parts, &(struct part){ state, detail, wait->cause, wait->ns });
		sum += wait->ns;
	}
	return sum;
}

void split_parts(const struct split *split, struct parts *parts)
{
	uint64_t listed[NUM_STATES] = {};

	parts->count = 0;
	listed[STATE_BLOCKED] = insert_waits(parts, &split->blocked_in, STATE_BLOCKED, PART_WHOLE);
	listed[STATE_BLOCKED] += insert_waits(parts, &split->other_calls, STATE_BLOCKED, PART_CALL);
	listed[STATE_RUNNABLE] = insert_waits(parts, &split->behind, STATE_RUNNABLE, PART_WHOLE);
	for (enum thread_state state = 0; state < NUM_STATES; state++) {
		const enum part_detail detail = state_is_wait(state) ? PART_REST : PART_WHOLE;

		insert_part(parts, &(struct part){ .state = state,
						   .detail = detail,
						   .ns = split->ns[state] - listed[state] });
	}
}

void parts_shorten(struct parts *parts, size_t max)
{
	const size_t count = parts->count;
	uint64_t rest[NUM_STATES] = {};
	size_t num_waits = 0;

	parts->count = 0;
	for (size_t i = 0; i < count; i++) {
		const struct part *part = &parts->items[i];

		if (part->detail == PART_REST || (state_is_wait(part->state) && num_waits++ >= max))
			rest[part->state] += part->ns;
		else
			parts->items[parts->count++] = *part;
	}
	for (enum thread_state state = 0; state < NUM_STATES; state++)
		insert_part(parts, &(struct part){ .state = state,
						   .detail = PART_REST,
						   .ns = rest[state] });
}
