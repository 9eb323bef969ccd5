/* SPDX-License-Identifier: GPL-2.0 */
/* An event's fields, as typed values. They borrow their strings from whoever decoded them. */
#ifndef LTT_VALUES_H
#define LTT_VALUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/outbuf.h"

enum value_type {
	VALUE_UNSIGNED,
	VALUE_SIGNED,
	VALUE_BOOL,
	VALUE_FLOAT,
	VALUE_DOUBLE,
	VALUE_TEXT,
	VALUE_BYTES, /* best shown as hex and text */
	VALUE_NULL, /* a field that has no value */
	/* Each of these two is followed by its members, and then by a VALUE_END. */
	VALUE_ARRAY,
	VALUE_STRUCT,
	VALUE_END,
};

struct value {
	const char *name; /* NULL for an array's element */
	const char *label; /* of an enum; NULL if its value has none */
	enum value_type type;
	uint8_t hex_bits; /* the width of an integer that is best shown in hex; else 0 */
	bool is_enum;
	union {
		uint64_t u; /* also of a VALUE_BOOL */
		int64_t s;
		double real;
		/* Of VALUE_TEXT and VALUE_BYTES: any bytes, and no NUL after them */
		struct {
			const char *data;
			size_t length;
		};
	};
};

/* Zeroed, it is empty. Set @count to 0 to fill it again. */
struct values {
	struct value *items;
	size_t count;
	size_t capacity;
};

void values_grow(struct values *values, size_t more);
void values_free(struct values *values);

/* Makes room for @more values, and returns the first. The next call may move them all. */
static inline struct value *values_reserve(struct values *values, size_t more)
{
	if (unlikely(values->capacity - values->count <= more))
		values_grow(values, more);
	return values->items + values->count;
}

/* Appends a value that is otherwise zero. */
static inline struct value *values_add(struct values *values, const char *name,
				       enum value_type type)
{
	struct value *value = values_reserve(values, 1);

	values->count++;
	*value = (struct value){ .name = name, .type = type };
	return value;
}

static inline bool value_is_real(const struct value *value)
{
	return value->type == VALUE_FLOAT || value->type == VALUE_DOUBLE;
}

static inline bool value_is_negative_integer(const struct value *value)
{
	return value->type == VALUE_SIGNED && value->s < 0;
}

/* For a number of any type. A large integer is rounded. */
static inline double value_as_real(const struct value *number)
{
	if (value_is_real(number))
		return number->real;
	return number->type == VALUE_SIGNED ? (double)number->s : (double)number->u;
}

static inline bool value_has_data(const struct value *value)
{
	return value->type == VALUE_TEXT || value->type == VALUE_BYTES;
}

/* The value after @value and all its members. */
static inline const struct value *value_next(const struct value *value)
{
	size_t depth = 0;

	do {
		if (value->type == VALUE_END)
			depth--;
		else if (value->type >= VALUE_ARRAY)
			depth++;
		value++;
	} while (depth);
	return value;
}

/* Looks at the outermost level only. Returns NULL if there is none. */
const struct value *values_find(const struct values *values, const char *name);

/*
 * Copies @values, with their text and bytes, into @room, which must have as many
 * bytes as values_copy_size() says. Names and labels are still borrowed. The copy
 * must not grow or be freed.
 */
size_t values_copy_size(const struct values *values);
struct values values_copy(const struct values *values, void *room);
/* values_copy_size(), rounded up so that another copy can follow. */
size_t values_aligned_size(const struct values *values);

/* Appends what is no array or struct: a number in decimal, or text and bytes as they are. */
void value_put_scalar(struct outbuf *out, const struct value *value);

/*
 * Appends bytes that are the same exactly when two values mean the same. An
 * integer's width and sign make no difference, and it equals its decimal text.
 */
void value_put_key(struct outbuf *out, const struct value *value);
bool value_keys_equal(const struct value *a, const struct value *b);

/* Whether two values mean the same, as value_put_key() has it. */
static inline bool value_equals(const struct value *a, const struct value *b)
{
	if (likely(a->type == b->type && a->type <= VALUE_SIGNED))
		return a->u == b->u;
	return value_keys_equal(a, b);
}

#endif
