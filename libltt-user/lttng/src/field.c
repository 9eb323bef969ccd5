// SPDX-License-Identifier: MIT
/* Copies a field of an LTTng-style event, before the next field can overwrite it. */
#include <string.h>

#include <lttng/ltt/runtime.h>

size_t ltt_lttng_copy_field(void *copy, size_t room, const struct ltt_field *field,
			    const void *data, size_t count)
{
	size_t size;

	if (field->type == LTT_FIELD_TEXT) {
		/* Text ends with its NUL: what follows may be unmapped. */
		size = strnlen(data, count < room ? count : room);
		size += size < count;
	} else if (__builtin_mul_overflow(count, field->width, &size)) {
		return 0;
	}
	if (size > room)
		return 0;
	memcpy(copy, data, size);
	return size;
}
