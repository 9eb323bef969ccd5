// SPDX-License-Identifier: GPL-2.0
/* The input is what a traced program chooses: an event's schema, and a payload. */
#include <linux/ltt_format.h>
#include <string.h>

#include "raw.h"

#define PART_MAX 8192

struct one_definition {
	struct ltt_definition head;
	char name[LTT_ALIGNMENT];
	uint8_t schema[PART_MAX];
};

struct one_event {
	struct ltt_packet head;
	struct ltt_record control;
	uint8_t thread[sizeof(struct ltt_thread)];
	struct ltt_record event;
	uint8_t payload[PART_MAX];
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct one_definition definition = {
		.head = { .magic = LTT_DEFINITION_MAGIC, .fac_id = 1, .num_events = 1 },
		.name = "f",
	};
	struct one_event packet = {
		.head = { .magic = LTT_PACKET_MAGIC,
			  .version = LTT_FORMAT_VERSION,
			  .num_events = 1 },
		.control.event_and_size = LTT_CONTROL_THREAD << LTT_RECORD_SIZE_BITS |
					  sizeof(packet.thread),
		.event.fac_id = 1,
	};
	struct bytes schema, payload;

	if (size > PART_MAX || !split_input(data, size, &schema, &payload))
		return 0;
	memcpy(definition.schema, schema.data, schema.size);
	definition.head.name_size = sizeof(definition.name);
	definition.head.schema_size = schema.size;
	definition.head.size = offsetof(struct one_definition, schema) + schema.size;

	memcpy(packet.payload, payload.data, payload.size);
	packet.event.event_and_size = payload.size;
	packet.head.header_size = sizeof(packet.head);
	packet.head.size = offsetof(struct one_event, payload) +
			   ((payload.size + LTT_ALIGNMENT - 1) & -LTT_ALIGNMENT);

	try_raw_trace((struct bytes){ &definition, definition.head.size },
		      (struct bytes){ &packet, packet.head.size });
	return 0;
}
