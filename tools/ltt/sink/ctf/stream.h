/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One CPU's file in a CTF trace: events, put into packets.
 *
 * Packets end at the file's page boundaries, so that a write which is cut short
 * leaves whole ones (see file.h). Only a large event makes one reach further.
 */
#ifndef LTT_STREAM_H
#define LTT_STREAM_H

#include <linux/ltt_format.h>
#include <stdbool.h>

#include "sink/ctf/file.h"

#define CTF_MAGIC 0xc1fc1fc1U

/* A payload, its thread, and for ltt:malformed its names and a reason. */
#define STREAM_EVENT_MAX (LTT_PAYLOAD_MAX + 2048)
/* This much may be written past the room that an event was given. */
#define STREAM_SLACK 128

struct ctf_event_header {
	uint32_t id;
	uint32_t timestamp; /* the high bits are those of its packet's beginning */
};

struct ctf_identity {
	uint32_t uid, vpid;
	uint64_t pid_ns, cgroup_id;
};

struct stream {
	struct file file;
	uint32_t cpu;
	uint64_t sequence; /* of the next packet */
	uint64_t discarded; /* as the next packet will show it */
	uint64_t time; /* where the last packet ended */
};

/* Packets on their way to a stream. Events go to @next, while they end by @limit. */
struct batch {
	uint8_t *next, *limit;
	uint32_t last_time; /* the last event's timestamp */
	int error; /* the first errno value; nothing is written after it */

	/* private: */
	struct stream *stream;
	struct stream before; /* @stream at the last write */
	uint8_t *memory; /* aligned as the file is, modulo FILE_PAGE */
	uint8_t *begin, *packet;
	uint64_t time_begin;
	bool crosses_pages;
};

void batch_init(struct batch *batch);
void batch_free(struct batch *batch);

void batch_begin(struct batch *batch, struct stream *stream);
/* Makes room for an event of @size bytes at @time, when there is too little before @limit. */
void batch_grow(struct batch *batch, size_t size, uint64_t time);
/* The next event starts a packet, as it must when the high bits of the time change. */
void batch_close_packet(struct batch *batch);
void batch_add_empty_packet(struct batch *batch, uint64_t time);
void batch_end(struct batch *batch);

#endif
