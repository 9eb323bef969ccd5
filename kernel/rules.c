// SPDX-License-Identifier: GPL-2.0
/*
 * Which events a trace wants.
 *
 * Users choose both the globs and the names, and matching runs under ltt_lock, so
 * it must not backtrack as glob_match() does. Instead all globs form one automaton
 * whose states are bits, and a name costs one pass over them per character.
 *
 * A glob has a first state, and one more for each character or set in it. A star
 * is a loop on the state before it.
 */
#include <linux/bitmap.h>
#include <linux/err.h>
#include <linux/kernel.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "facility.h"
#include "rules.h"

#define NUM_CHARS 256

/* A glob has fewer states than its text has bytes. */
struct states {
	DECLARE_BITMAP(bits, LTT_RULES_SIZE_MAX);
};

/**
 * struct ltt_rules - compiled rules; constant
 * @text: what they were compiled from
 * @text_size: in bytes
 * @level: the highest that is wanted
 * @count: of rules
 * @words: how many of a struct states are in use
 * @selects: a bit for each '+' rule
 * @last: each rule's last state
 * @first: the states before any input
 * @loops: the states that any character keeps
 * @entered_by: per character, @words of the states that it may enter
 */
struct ltt_rules {
	char *text;
	u32 text_size;
	enum ltt_level level;
	unsigned int count;
	unsigned int words;
	u64 selects;
	u16 last[LTT_RULES_MAX];
	struct states first;
	struct states loops;
	unsigned long entered_by[];
};

/* Parses "[set]" into @chars, and returns what follows it, or NULL if it has no end. */
static const u8 *parse_set(const u8 *glob, unsigned long *chars)
{
	bool inverted = glob[1] == '!' || glob[1] == '^';
	const u8 *p = glob + 1 + inverted;

	/* A ']' that comes first is a member. */
	do {
		u8 low = *p++;
		u8 high = low;

		if (!low)
			return NULL;
		if (p[0] == '-' && p[1] && p[1] != ']') {
			high = p[1];
			p += 2;
		}
		if (low <= high)
			bitmap_set(chars, low, high - low + 1);
	} while (*p != ']');

	if (inverted)
		bitmap_complement(chars, chars, NUM_CHARS);
	return p + 1;
}

/* Sets @chars to what the start of @glob matches, and returns the rest. */
static const u8 *parse_one(const u8 *glob, unsigned long *chars)
{
	if (*glob == '?') {
		bitmap_fill(chars, NUM_CHARS);
		return glob + 1;
	}
	if (*glob == '[') {
		const u8 *rest;

		bitmap_zero(chars, NUM_CHARS);
		rest = parse_set(glob, chars);
		if (rest)
			return rest;
	}
	if (*glob == '\\' && glob[1])
		glob++;
	bitmap_zero(chars, NUM_CHARS);
	__set_bit(*glob, chars);
	return glob + 1;
}

/* Returns the glob's last state. */
static unsigned int add_glob(struct ltt_rules *rules, const u8 *glob, unsigned int state)
{
	DECLARE_BITMAP(chars, NUM_CHARS);
	unsigned int c;

	__set_bit(state, rules->first.bits);
	while (*glob) {
		if (*glob == '*') {
			__set_bit(state, rules->loops.bits);
			glob++;
			continue;
		}
		glob = parse_one(glob, chars);
		state++;
		for_each_set_bit(c, chars, NUM_CHARS)
			__set_bit(state, &rules->entered_by[c * rules->words]);
	}
	return state;
}

/* @text is as in struct ltt_start_args, and @size at most LTT_RULES_SIZE_MAX. */
struct ltt_rules *ltt_rules_compile(const char *text, u32 size, enum ltt_level level)
{
	unsigned int words = BITS_TO_LONGS(size);
	unsigned int state = 0;
	struct ltt_rules *rules;
	u32 at;
	int err;

	if (size && text[size - 1])
		return ERR_PTR(-EINVAL);

	rules = kvzalloc(struct_size(rules, entered_by, NUM_CHARS * words), GFP_KERNEL_ACCOUNT);
	if (!rules)
		return ERR_PTR(-ENOMEM);
	err = -ENOMEM;
	rules->text = kmemdup(text, size, GFP_KERNEL_ACCOUNT);
	if (!rules->text)
		goto err_free;
	rules->text_size = size;
	rules->level = level;
	rules->words = words;

	for (at = 0; at < size; at += strlen(text + at) + 1) {
		const char *rule = text + at;

		err = -EINVAL;
		if ((rule[0] != '+' && rule[0] != '-') || !rule[1])
			goto err_free;
		err = -E2BIG;
		if (rules->count == LTT_RULES_MAX)
			goto err_free;

		if (rule[0] == '+')
			rules->selects |= BIT_ULL(rules->count);
		state = add_glob(rules, (const u8 *)rule + 1, state);
		rules->last[rules->count++] = state++;
	}
	return rules;

err_free:
	ltt_rules_free(rules);
	return ERR_PTR(err);
}

void ltt_rules_free(struct ltt_rules *rules)
{
	kfree(rules->text);
	kvfree(rules);
}

const char *ltt_rules_text(const struct ltt_rules *rules, u32 *size)
{
	*size = rules->text_size;
	return rules->text;
}

static void feed(const struct ltt_rules *rules, struct states *states, const char *text)
{
	for (; *text; text++) {
		const unsigned long *entered = &rules->entered_by[(u8)*text * rules->words];
		unsigned long carry = 0;
		unsigned int i;

		for (i = 0; i < rules->words; i++) {
			unsigned long now = states->bits[i];

			states->bits[i] = ((now << 1 | carry) & entered[i]) |
					  (now & rules->loops.bits[i]);
			carry = now >> (BITS_PER_LONG - 1);
		}
	}
}

/* Returns a bit for each rule that matches when @name follows @prefix. */
static u64 match(const struct ltt_rules *rules, const struct states *prefix, const char *name)
{
	struct states states;
	u64 matched = 0;
	unsigned int i;

	bitmap_copy(states.bits, prefix->bits, rules->words * BITS_PER_LONG);
	feed(rules, &states, name);
	for (i = 0; i < rules->count; i++) {
		if (test_bit(rules->last[i], states.bits))
			matched |= BIT_ULL(i);
	}
	return matched;
}

/* Sets a bit in @wanted for each wanted event. Returns the rules that matched a name. */
u64 ltt_rules_apply(const struct ltt_rules *rules, const struct ltt_facility *facility,
		    unsigned long *wanted)
{
	const struct ltt_schema_event *event = ltt_schema_first(facility);
	/* The scheduler's events were asked for, so only a rule that excludes has a say. */
	bool asked_for = facility->def->fac_id == LTT_SCHED_FAC_ID;
	struct states prefix = rules->first;
	u64 all_matched = 0;
	u32 id;

	feed(rules, &prefix, ltt_facility_name(facility));
	feed(rules, &prefix, ":");

	for (id = 0; id < facility->def->num_events; id++) {
		enum ltt_level level = LTT_LEVEL_DEBUG;
		u64 matched = 0;

		if (ltt_facility_is_typed(facility)) {
			level = event->level;
			if (rules->count)
				matched = match(rules, &prefix, ltt_schema_name(event));
			event = ltt_schema_next(event);
		} else if (rules->count) {
			char number[sizeof("4294967295")];

			snprintf(number, sizeof(number), "%u", id);
			matched = match(rules, &prefix, number);
		}

		if (!(matched & ~rules->selects) &&
		    (asked_for || (level <= rules->level && (matched || !rules->selects))))
			__set_bit(id, wanted);
		all_matched |= matched;
	}
	return all_matched;
}
