// SPDX-License-Identifier: MIT
/*
 * For an event whose sequences have counts of another width than ltt's, or that must be cut.
 * Its fields are found again, and given to the library as a tracepoint's values would be.
 */
#include "payload.h"

#include <endian.h>
#include <string.h>

#include "src/field.h"

struct input {
	const char *next;
	size_t left;
};

/* Returns NULL if there are not so many bytes. */
static const char *take(struct input *input, uint64_t count, size_t width)
{
	const char *bytes = input->next;
	size_t size;

	if (__builtin_mul_overflow(count, width, &size) || size > input->left)
		return NULL;
	input->next += size;
	input->left -= size;
	return bytes;
}

static bool take_count(struct input *input, size_t width, uint64_t *count)
{
	const bool big_endian = htobe16(1) == 1;
	const size_t low = big_endian ? sizeof(*count) - width : 0;
	const char *bytes = take(input, 1, width);

	*count = 0;
	return bytes && memcpy((char *)count + low, bytes, width);
}

static bool take_reference(struct input *input, const struct ltt_field *field, size_t count_width,
			   struct ltt_ref *ref)
{
	uint64_t count = field->length;

	if (field->shape == LTT_SHAPE_SCALAR)
		count = strnlen(input->next, input->left) + 1;
	else if (field->shape == LTT_SHAPE_SEQUENCE && !take_count(input, count_width, &count))
		return false;
	*ref = (struct ltt_ref){ take(input, count, field->width), count };
	return ref->data;
}

/* This fails if a sequence was longer than the type of its count can say. */
static bool take_values(const struct ust_event *event, struct input input, char *values)
{
	for (unsigned int i = 0; i < event->event.num_fields; i++) {
		const struct ltt_field *field = &event->fields[i];
		const char *number;

		if (ltt_field_is_reference(field)) {
			if (!take_reference(&input, field, event->count_widths[i], (void *)values))
				return false;
			values += sizeof(struct ltt_ref);
			continue;
		}
		number = take(&input, 1, field->width);
		if (!number)
			return false;
		values = mempcpy(values, number, field->width);
	}
	return !input.left;
}

void ust_emit_malformed(const struct ust_event *event)
{
	ltt_emit(&event->site, "", 0);
}

void ust_emit_converted(const struct ust_event *event, const char *bytes, size_t size)
{
	struct ltt_ref values[event->event.num_fields];

	if (take_values(event, (struct input){ bytes, size }, (char *)values))
		ltt_emit_values(&event->site, values);
	else
		ust_emit_malformed(event);
}
