/* SPDX-License-Identifier: GPL-2.0 */
/* A record of the kernel's, as the event that a reader of the CTF trace would see. */
#ifndef LTT_DECODE_H
#define LTT_DECODE_H

#include "event/event.h"
#include "raw/definitions.h"
#include "raw/packet.h"
#include "base/text.h"

/* Set the first member, and zero the rest. */
struct decoder {
	struct facilities *facilities;
	struct event event;
	char name[TEXT_ESCAPED_MAX(LTT_NAME_MAX + LTT_SCHEMA_NAME_MAX)];
	char comm[LTT_COMM_SIZE + 1];
	struct schema_value values[SCHEMA_FIELDS_MAX];
};

/* The result lasts until the next call, and points into @record. */
struct event *decode_event(struct decoder *decoder, uint32_t cpu, const struct ltt_record *record,
			   const struct packet_state *state);
void decoder_free(struct decoder *decoder);

#endif
