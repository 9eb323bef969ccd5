// SPDX-License-Identifier: GPL-2.0
#include "event/values.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"

void values_grow(struct values *values, size_t more)
{
	values->capacity = 2 * (values->count + more + 1);
	values->items = xreallocarray(values->items, values->capacity, sizeof(*values->items));
}

void values_free(struct values *values)
{
	free(values->items);
	*values = (struct values){};
}

const struct value *values_find(const struct values *values, const char *name)
{
	const struct value *value = values->items;

	for (size_t left = values->count; left;) {
		const struct value *next = likely(value->type < VALUE_ARRAY) ? value + 1 :
									       value_next(value);

		if (*value->name == *name && !strcmp(value->name, name))
			return value;
		left -= next - value;
		value = next;
	}
	return NULL;
}

size_t values_copy_size(const struct values *values)
{
	size_t size = values->count * sizeof(*values->items);

	for (size_t i = 0; i < values->count; i++) {
		if (value_has_data(&values->items[i]))
			size += values->items[i].length;
	}
	return size;
}

size_t values_aligned_size(const struct values *values)
{
	return roundup(values_copy_size(values), alignof(struct value));
}

struct values values_copy(const struct values *values, void *room)
{
	struct values copy = { .items = room, .count = values->count };
	char *data = (char *)(copy.items + copy.count);

	for (size_t i = 0; i < copy.count; i++) {
		struct value *value = &copy.items[i];

		*value = values->items[i];
		if (value_has_data(value)) {
			value->data = memcpy(data, value->data, value->length);
			data += value->length;
		}
	}
	return copy;
}

void value_put_scalar(struct outbuf *out, const struct value *value)
{
	switch (value->type) {
	case VALUE_UNSIGNED:
		put_unsigned(out, value->u);
		break;
	case VALUE_SIGNED:
		put_signed(out, value->s);
		break;
	case VALUE_BOOL:
		put_string(out, value->u ? "true" : "false");
		break;
	case VALUE_FLOAT:
	case VALUE_DOUBLE:
		if (isfinite(value->real))
			put_real(out, value->real, value->type == VALUE_FLOAT);
		else
			put_format(out, "%f", value->real);
		break;
	case VALUE_NULL:
		put_string(out, "null");
		break;
	default:
		put_bytes(out, value->data, value->length);
	}
}

void value_put_key(struct outbuf *out, const struct value *value)
{
	size_t size = outbuf_size(out);

	if (value->type < VALUE_ARRAY) {
		value_put_scalar(out, value);
	} else {
		for (value++; value->type != VALUE_END; value = value_next(value))
			value_put_key(out, value);
	}
	/* Without this, "a" and "bc" would run together as "ab" and "c" do. */
	size = outbuf_size(out) - size;
	put_bytes(out, &size, sizeof(size));
}

bool value_keys_equal(const struct value *a, const struct value *b)
{
	struct outbuf keys = {};
	size_t size;
	bool equal;

	if (value_has_data(a) && value_has_data(b))
		return a->length == b->length && !memcmp(a->data, b->data, a->length);
	value_put_key(&keys, a);
	size = outbuf_size(&keys);
	value_put_key(&keys, b);
	equal = outbuf_size(&keys) == 2 * size && !memcmp(keys.start, keys.start + size, size);
	outbuf_free(&keys);
	return equal;
}
