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
#include "limits.h"
#include "rules.h"
#include "uaccess.h"

#define NUM_CHARS 256

/**
 * struct ltt_rules - compiled rules; constant
 * @text: what they were compiled from
 * @text_size: in bytes
 * @level: the highest that is wanted
 * @count: of rules
 * @words: how many of a struct ltt_states are in use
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
	struct ltt_states first;
	struct ltt_states loops;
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

static struct ltt_rules *compile(const char *text, u32 size, enum ltt_level level)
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

struct ltt_rules *ltt_rules_from_user(const struct ltt_set_rules_args *args)
{
	bool has_level = args->flags & LTT_START_LEVEL;
	struct ltt_rules *rules;
	char *text = NULL;

	if (args->rules_size > LTT_RULES_SIZE_MAX)
		return ERR_PTR(-E2BIG);
	if (args->flags & ~LTT_START_LEVEL || args->level > (has_level ? LTT_LEVEL_DEBUG : 0))
		return ERR_PTR(-EINVAL);
	if (args->rules_size)
		text = memdup_user(ltt_user_pointer(args->rules), args->rules_size);
	if (IS_ERR(text))
		return ERR_CAST(text);
	rules = compile(text, args->rules_size, has_level ? args->level : LTT_LEVEL_DEBUG);
	kfree(text);
	return rules;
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

enum ltt_level ltt_rules_level(const struct ltt_rules *rules)
{
	return rules->level;
}

static void feed(const struct ltt_rules *rules, struct ltt_states *states, const char *text,
		 size_t length)
{
	for (; length; text++, length--) {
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
static u64 match(const struct ltt_rules *rules, const struct ltt_states *prefix, const char *name,
		 size_t length)
{
	struct ltt_states states;
	u64 matched = 0;
	unsigned int i;

	bitmap_copy(states.bits, prefix->bits, rules->words * BITS_PER_LONG);
	feed(rules, &states, name, length);
	for (i = 0; i < rules->count; i++) {
		if (test_bit(rules->last[i], states.bits))
			matched |= BIT_ULL(i);
	}
	return matched;
}

void ltt_matching_begin(struct ltt_matching *matching, const struct ltt_rules *rules,
			const struct ltt_facility *facility)
{
	*matching = (struct ltt_matching){
		.facility = facility,
		.name = rules->count ? ltt_facility_name(facility) : NULL,
		.prefix = rules->first,
		.event = ltt_schema_first(facility),
	};
}

/* This and the next return the work that they did. */
static size_t take_facility_name(struct ltt_matching *matching, const struct ltt_rules *rules)
{
	size_t length = strnlen(matching->name, LTT_SCHEMA_NAME_MAX);

	feed(rules, &matching->prefix, matching->name, length);
	matching->name += length;
	if (!*matching->name) {
		feed(rules, &matching->prefix, ":", 1);
		matching->name = NULL;
	}
	return length * rules->words;
}

static size_t take_event(struct ltt_matching *matching, const struct ltt_rules *rules,
			 unsigned long *wanted)
{
	/* The scheduler's events were asked for, so only a rule that excludes has a say. */
	bool asked_for = matching->facility->def->fac_id == LTT_SCHED_FAC_ID;
	enum ltt_level level = LTT_LEVEL_DEBUG;
	char number[sizeof("4294967295")];
	const char *name = number;
	u32 id = matching->id++;
	size_t length = 0;
	u64 matched = 0;
	bool wants;

	if (ltt_facility_is_typed(matching->facility)) {
		level = matching->event->level;
		name = ltt_schema_name(matching->event);
		matching->event = ltt_schema_next(matching->event);
	} else if (rules->count) {
		snprintf(number, sizeof(number), "%u", id);
	}
	if (rules->count) {
		length = strlen(name);
		matched = match(rules, &matching->prefix, name, length);
	}

	wants = !(matched & ~rules->selects) &&
		(asked_for || (level <= rules->level && (matched || !rules->selects)));
	if (wants != test_bit(id, wanted))
		change_bit(id, wanted);
	matching->matched |= matched;
	return LTT_MATCH_EVENT_WORK + length * rules->words + rules->count;
}

/*
 * Gives some more events their bit in @wanted, and returns whether all have it. Writers may be
 * reading @wanted, so a bit goes straight to its new value.
 */
bool ltt_matching_step(struct ltt_matching *matching, const struct ltt_rules *rules,
		       unsigned long *wanted)
{
	size_t work = 0;

	while (matching->id < matching->facility->def->num_events) {
		if (work >= LTT_MATCH_WORK)
			return false;
		work += matching->name ? take_facility_name(matching, rules) :
					 take_event(matching, rules, wanted);
	}
	return true;
}

/* Takes all the steps. Returns the rules that matched a name. */
u64 ltt_rules_apply(const struct ltt_rules *rules, const struct ltt_facility *facility,
		    unsigned long *wanted)
{
	struct ltt_matching matching;

	ltt_matching_begin(&matching, rules, facility);
	while (!ltt_matching_step(&matching, rules, wanted))
		cond_resched();
	return matching.matched;
}
