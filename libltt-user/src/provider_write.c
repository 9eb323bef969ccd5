// SPDX-License-Identifier: MIT
/* Writes the events that were defined at run time. */
#include <string.h>

#include <ltt/provider.h>

#include "provider_event.h"

const volatile char *ltt_provider_enable_byte(const struct ltt_provider_event *event)
{
	return event->site.enable;
}

int ltt_provider_write_packed(const struct ltt_provider_event *event, void *values)
{
	if (event->has_references)
		return ltt_emit_values(&event->site, values);
	return ltt_emit(&event->site, values, event->values_size);
}

/* Stores eight bytes, of which the first @field->width are the number. */
static void put_number(char *to, const struct ltt_field *field, const union ltt_value *value)
{
	uint64_t bits = field->num_labels	      ? 0 :
			field->type == LTT_FIELD_BOOL ? value->truth :
							value->u;

	if (field->type == LTT_FIELD_FLOAT && field->width == sizeof(float)) {
		float real = value->real;

		memcpy(to, &real, sizeof(real));
		return;
	}
	if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
		bits <<= 8 * (sizeof(bits) - field->width);
	memcpy(to, &bits, sizeof(bits));
}

int ltt_provider_write(const struct ltt_provider_event *event, const union ltt_value *values)
{
	const struct ltt_field *field = event->fields, *end = field + event->event.num_fields;
	char packed[event->values_size + sizeof(uint64_t)], *next = packed;

	if (!*event->site.enable)
		return 0;
	for (; field < end; field++, values++) {
		if (ltt_field_is_reference(field)) {
			memcpy(next, &values->bytes, sizeof(struct ltt_ref));
			next += sizeof(struct ltt_ref);
		} else {
			put_number(next, field, values);
			next += field->width;
		}
	}
	return ltt_provider_write_packed(event, packed);
}
