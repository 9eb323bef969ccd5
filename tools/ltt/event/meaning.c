// SPDX-License-Identifier: GPL-2.0
#include "event/meaning.h"

static const char *const names[NUM_MEANINGS] = {
	[MEANING_SPAN_ID] = "span_id",	   [MEANING_PARENT_SPAN_ID] = "parent_span_id",
	[MEANING_SPAN_NAME] = "span_name", [MEANING_ID] = "id",
	[MEANING_FLOW] = "flow",	   [MEANING_COUNTER] = "counter",
};

static const struct value *find(const struct values *fields, enum meaning meaning)
{
	if (meaning == MEANING_COUNTER && fields->count != 1)
		return NULL;
	return values_find(fields, names[meaning]);
}

static void learn(struct meanings *meanings, const struct values *fields)
{
	meanings->learnt = true;
	for (enum meaning meaning = 0; meaning < NUM_MEANINGS; meaning++) {
		if (!find(fields, meaning))
			meanings->absent |= MEANING_BIT(meaning);
	}
}

const struct value *meanings_search(struct meanings *meanings, const struct values *fields,
				    enum meaning meaning)
{
	const struct value *value = find(fields, meaning);

	if (!meanings->fields_vary && !meanings->learnt)
		learn(meanings, fields);
	if (!value || value->type == VALUE_NULL)
		return NULL;
	if (!meanings->fields_vary) {
		meanings->places[meaning].name = value->name;
		meanings->places[meaning].index = value - fields->items;
	}
	return value;
}
