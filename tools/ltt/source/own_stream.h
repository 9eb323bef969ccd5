/* SPDX-License-Identifier: GPL-2.0 */
/* One CPU's file in a CTF trace of ltt's, decoded directly. */
#ifndef LTT_OWN_STREAM_H
#define LTT_OWN_STREAM_H

#include "raw/ctf_context.h"
#include "raw/decode.h"
#include "source/ctf_index.h"
#include "source/source.h"

/* Zero it, set the members up to @size, and call own_stream_init(). */
struct own_stream {
	const char *folder; /* for messages */
	uint32_t cpu;
	int fd;
	uint64_t size; /* of the file when it was opened; a recorder may be adding to it */

	struct stream base;

	/* private: */
	const struct ctf_index *index;
	const struct ctf_index_point *points, *points_end; /* those that lie ahead */

	uint8_t *window;
	size_t window_size, window_room;
	uint64_t window_offset;

	struct ctf_packet_header packet;
	uint64_t offset, next_offset; /* of that packet and of the next */
	const uint8_t *next, *end; /* its events */
	uint64_t time; /* of the last event */
	struct loss loss; /* is due after the packet's event, if its count is not 0 */

	struct raw_writer writer;
	uint8_t context[CTF_CONTEXT_MAX]; /* the bytes that @writer was made from */
	size_t context_size;
	enum ctf_extra context_extras;
};

/* Adds @stream to @source. */
void own_stream_init(struct own_stream *stream, struct source *source,
		     const struct ctf_index *index);
/* Also frees what was read from it. */
void own_stream_close_file(struct own_stream *stream);
/* For one that was never passed to own_stream_init() too. */
void own_stream_free(struct own_stream *stream);

/* When its last packet ends, by the trace's clock. 0 if it has none. */
uint64_t own_stream_end_time(const struct own_stream *stream);

#endif
