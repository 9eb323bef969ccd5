/* SPDX-License-Identifier: GPL-2.0 */
/* From the bytes that ltt recorded to typed events, whether they are in a record or in CTF. */
#ifndef LTT_DECODE_H
#define LTT_DECODE_H

#include "raw/malformed.h"

/* A struct writer, with room for its names. Set @base.hostname, and zero the rest. */
struct raw_writer {
	struct writer base;
	char comm[LTT_COMM_SIZE + 1], process[LTT_COMM_SIZE + 1];
};

/* The thread's identity goes into the context only if it is @foreign. */
void decode_writer(struct raw_writer *writer, const struct packet_state *state, bool foreign,
		   const struct ltt_trace_header *trace);

/*
 * Sets @event's type, fields and size from the payload at @next, into which they
 * then point. Returns where the payload ends, or NULL if that is not by @end.
 */
const uint8_t *decode_payload(struct event *event, struct raw_type *type, const uint8_t *next,
			      const uint8_t *end);
/* Adds the field which says that a sequence lacks elements. */
void decode_add_cut(struct event *event);

/* The same for a record. False if it has become ltt:malformed, and points into @malformed. */
bool decode_record(struct event *event, struct definitions *definitions,
		   const struct ltt_record *record, struct malformed *malformed);

#endif
