// SPDX-License-Identifier: GPL-2.0
#include "raw/malformed.h"

#include <stdio.h>
#include <string.h>

#include "commands/command.h"
#include "raw/packet.h"

static struct schema_field fields[] = {
	{ .name = "facility", .type = LTT_FIELD_TEXT, .width = 1 },
	{ .name = "event", .type = LTT_FIELD_TEXT, .width = 1 },
	{ .name = "reason", .type = LTT_FIELD_TEXT, .width = 1 },
	{ .name = "data", .shape = LTT_SHAPE_SEQUENCE, .width = 1, .flags = LTT_FIELD_HEX },
};

static struct schema_event schema = {
	.level = LTT_LEVEL_WARNING,
	.num_fields = ARRAY_SIZE(fields),
	.fields = fields,
};

struct event_type malformed_type(void)
{
	return (struct event_type){ .facility = "ltt", .name = "malformed", .schema = &schema };
}

static struct schema_value text_value(const char *text)
{
	return (struct schema_value){ (const uint8_t *)text, strnlen(text, LTT_SCHEMA_NAME_MAX),
				      false };
}

static struct schema_value id_value(char *text, uint32_t id)
{
	return (struct schema_value){ (const uint8_t *)text, sprintf(text, "%u", id), false };
}

void malformed_values(const struct event_type *type, const struct ltt_record *record,
		      const char *problem, struct schema_value *values)
{
	static char ids[2][sizeof("4294967295")];

	if (type->missing) {
		values[0] = id_value(ids[0], record->fac_id);
		values[1] = id_value(ids[1], LTT_RECORD_EVENT(record->event_and_size));
	} else {
		values[0] = text_value(type->facility);
		values[1] = text_value(type->name);
	}
	values[2] = text_value(problem);
	values[3] = (struct schema_value){ record_payload(record), record_size(record), false };
}
