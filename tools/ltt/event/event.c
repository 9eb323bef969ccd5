// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "event/event.h"

struct value *values_add(struct values *values, const char *name, enum value_type type)
{
	struct value *value;

	if (values->count == values->capacity) {
		values->capacity = values->capacity ? 2 * values->capacity : 16;
		values->items = xreallocarray(values->items, values->capacity, sizeof(*value));
	}
	value = &values->items[values->count++];
	*value = (struct value){ .name = name, .type = type };
	return value;
}

void values_free(struct values *values)
{
	free(values->items);
	*values = (struct values){ 0 };
}

const struct value *value_next(const struct value *value)
{
	size_t depth = 0;

	do {
		if (value->type == VALUE_END)
			depth--;
		else if (value->type >= VALUE_BYTES)
			depth++;
		value++;
	} while (depth);
	return value;
}

const struct value *values_find(const struct values *values, const char *name)
{
	size_t i = 0;

	while (i < values->count) {
		if (!strcmp(values->items[i].name, name))
			return &values->items[i];
		i = value_next(&values->items[i]) - values->items;
	}
	return NULL;
}
