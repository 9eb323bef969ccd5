/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One CPU's file in a CTF trace: events, put into packets.
 *
 * Packets end at the file's page boundaries, so that a write which is cut short
 * leaves whole ones (see file.h). Only a large event makes one reach further.
 * No packet but the first is empty at any moment, since Trace Compass reads no further.
 */
#ifndef LTT_STREAM_H
#define LTT_STREAM_H

#include "raw/ctf_layout.h"
#include "sink/ctf/file.h"

/* A payload, its thread, and for ltt:malformed its names and a reason. */
#define STREAM_EVENT_MAX (LTT_PAYLOAD_MAX + 2048)
/* This much may be written past the room that an event was given. */
#define STREAM_SLACK 160

struct stream_packet {
	uint64_t offset;
	struct ctf_packet_header header;
};

struct ctf_stream {
	struct file file;
	uint32_t cpu;
	uint64_t sequence; /* of the next packet */
	uint64_t discarded; /* as the next packet will show it */
	struct stream_packet last, before_last;
};

/* Packets on their way to a stream. Events go to @next, while they end by @limit. */
struct batch {
	uint8_t *next, *limit;
	uint32_t last_time; /* the last event's timestamp */
	int error; /* the first errno value; nothing is written after it */
	bool crosses_pages; /* a packet does, so the next write needs @placeholder_id */
	uint32_t placeholder_id; /* a class with no fields and no extras */

	/* private: */
	struct ctf_stream *stream;
	struct ctf_stream before; /* @stream at the last write */
	uint8_t *memory; /* aligned as the file is, modulo FILE_PAGE */
	uint8_t *begin, *packet;
	uint64_t time_begin;
};

void batch_init(struct batch *batch);
void batch_free(struct batch *batch);

void batch_begin(struct batch *batch, struct ctf_stream *stream);
/* Makes room for an event of @size bytes at @time, when there is too little before @limit. */
void batch_grow(struct batch *batch, size_t size, uint64_t time);
/* The next event starts a packet, as it must when the high bits of the time change. */
void batch_close_packet(struct batch *batch);
/* Readers count losses from one packet to the next, so an empty one comes first. */
void batch_add_first_packet(struct batch *batch, uint64_t time);
void batch_end(struct batch *batch);

/*
 * Records a loss after the stream's last event, which must have a packet of its own.
 * That packet is made to show it, as a new one would be empty. Returns an errno value.
 */
int stream_add_loss(struct ctf_stream *stream, uint64_t count, uint64_t until);

#endif
