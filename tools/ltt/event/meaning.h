/* SPDX-License-Identifier: GPL-2.0 */
/* The fields whose names tell a reader what an event means, whatever wrote it. */
#ifndef LTT_MEANING_H
#define LTT_MEANING_H

#include "event/values.h"

enum meaning {
	MEANING_SPAN_ID,
	MEANING_PARENT_SPAN_ID,
	MEANING_SPAN_NAME,
	MEANING_ID,
	MEANING_FLOW,
	MEANING_COUNTER, /* only as an event's one field */
	NUM_MEANINGS,
};

#define MEANING_BIT(meaning) (1U << (meaning))
/* Those that say something of an event that is in no span */
#define MEANINGS_OF_MARKS (MEANING_BIT(MEANING_FLOW) | MEANING_BIT(MEANING_COUNTER))

/**
 * struct meanings - where the events of one type have such fields. Zeroed, it is yet to learn.
 * @absent: a bit for each that they are known to lack
 * @fields_vary: set by a source whose events may leave out fields of their type
 * @learnt: @absent is complete
 * @places: where each was last found. An array before it moves it.
 */
struct meanings {
	unsigned int absent;
	bool fields_vary, learnt;
	struct {
		const char *name;
		size_t index;
	} places[NUM_MEANINGS];
};

const struct value *meanings_search(struct meanings *meanings, const struct values *fields,
				    enum meaning meaning);

/* A quick test of MEANING_BIT()s, which may also be false for a type that does lack them all. */
static inline bool meanings_lack(const struct meanings *meanings, unsigned int bits)
{
	return (meanings->absent & bits) == bits;
}

/* @fields are those of an event of the type. NULL if it has no such field, or that is null. */
static inline const struct value *meanings_find(struct meanings *meanings,
						const struct values *fields, enum meaning meaning)
{
	const size_t index = meanings->places[meaning].index;

	if (meanings_lack(meanings, MEANING_BIT(meaning)))
		return NULL;
	if (likely(index < fields->count && fields->items[index].type < VALUE_NULL &&
		   fields->items[index].name == meanings->places[meaning].name &&
		   meanings->places[meaning].name))
		return &fields->items[index];
	return meanings_search(meanings, fields, meaning);
}

#endif
