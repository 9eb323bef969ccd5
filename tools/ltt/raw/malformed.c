// SPDX-License-Identifier: GPL-2.0
#include "raw/malformed.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

static struct schema_value text_value(const char *text)
{
	size_t length = strlen(text);

	return (struct schema_value){ (const uint8_t *)text, MIN(length, LTT_SCHEMA_NAME_MAX),
				      false };
}

static void set_texts(struct malformed *malformed, const char *facility, const char *event,
		      const char *reason)
{
	malformed->values[0] = text_value(facility);
	malformed->values[1] = text_value(event);
	malformed->values[2] = text_value(reason);
}

void malformed_describe(struct malformed *malformed, struct definitions *definitions,
			const struct ltt_record *record)
{
	const struct raw_type *type = definitions_find(definitions, record);

	malformed->undefined = !definitions_has_facility(definitions, record->fac_id);
	if (malformed->undefined) {
		sprintf(malformed->ids[0], "%" PRIu32, record->fac_id);
		sprintf(malformed->ids[1], "%" PRIu32, LTT_RECORD_EVENT(record->event_and_size));
		set_texts(malformed, malformed->ids[0], malformed->ids[1],
			  "the trace does not define this facility");
	} else if (!type) {
		set_texts(malformed, "?", "?", "the trace does not define this event");
	} else {
		set_texts(malformed, type->definition.facility, type->event,
			  raw_type_check(type, record, NULL));
	}
	malformed->values[3] =
		(struct schema_value){ record_payload(record), record_size(record), false };
}
