/* SPDX-License-Identifier: GPL-2.0 */
/* One CPU's packets as a stream, whether they come from the kernel or from a raw trace. */
#ifndef LTT_PACKET_STREAM_H
#define LTT_PACKET_STREAM_H

#include "raw/decode.h"
#include "source/source.h"

struct packet_stream {
	struct stream base;
	/* Gives the next packet, which must last until the next call, or NULL. */
	const struct packet *(*fetch)(struct packet_stream *stream);
	uint32_t cpu;
	const struct ltt_record *last; /* of the event that was yielded last */
	uint64_t num_undefined; /* events whose facility the trace lacks */

	/* private: */
	struct definitions *definitions;
	const struct ltt_trace_header *trace;
	const struct ltt_record *record, *end;
	struct packet_state state;
	struct packet_losses losses;
	uint64_t lost; /* and still to be told */
	uint64_t time; /* where the last entry ended */
	struct raw_writer writer;
	struct malformed malformed;
};

/* Adds @stream, which must be zeroed, to @source. */
void packet_stream_init(struct packet_stream *stream, struct source *source,
			struct definitions *definitions, uint32_t cpu);
void packet_stream_free(struct packet_stream *stream);

/* Tells the stream of a packet that @fetch has passed over. */
void packet_stream_pass(struct packet_stream *stream, const struct ltt_packet *header);

#endif
