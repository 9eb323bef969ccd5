// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/stream.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"

/* No header lies across two pages, and each page has room for one. */
#define PACKET_ALIGNMENT 64
/* Rather than waste more of a page than this, a packet goes on into the next. */
#define WASTE_MAX 512
/* A batch is written when it has this much. */
#define BATCH_SIZE (256 << 10)

#define HEADER_SIZE sizeof(struct ctf_packet_header)

/* The content of a packet that stands in for others while they are being written. */
struct stand_in {
	struct ctf_packet_header header;
	struct ctf_event_header event;
	uint32_t pid, tid;
	char no_name;
} __attribute__((packed));

_Static_assert(sizeof(struct stand_in) <= 2 * PACKET_ALIGNMENT, "see batch_close_packet()");

void batch_init(struct batch *batch)
{
	*batch = (struct batch){
		.memory = xcalloc(1, BATCH_SIZE + STREAM_EVENT_MAX + 3 * FILE_PAGE + STREAM_SLACK),
	};
}

void batch_free(struct batch *batch)
{
	free(batch->memory);
}

/* The first place at or after @place that will be a multiple of @unit in the file. */
static uint8_t *align(const struct batch *batch, const uint8_t *place, size_t unit)
{
	return batch->memory + ((place - batch->memory + unit - 1) & -unit);
}

/* Numbers the packet, which begins and ends where the last ended unless the caller changes that. */
static struct ctf_packet_header make_header(struct ctf_stream *stream, size_t content, size_t size)
{
	return (struct ctf_packet_header){
		.magic = CTF_MAGIC,
		.stream_instance_id = stream->cpu,
		.timestamp_begin = stream->last.header.timestamp_end,
		.timestamp_end = stream->last.header.timestamp_end,
		.packet_seq_num = stream->sequence++,
		.events_discarded = stream->discarded,
		.content_size = 8 * content,
		.packet_size = 8 * size,
		.cpu_id = stream->cpu,
	};
}

static void open_packet(struct batch *batch, uint64_t time)
{
	batch->packet = batch->next;
	batch->next += HEADER_SIZE;
	batch->limit = align(batch, batch->next, FILE_PAGE);
	batch->time_begin = time;
	batch->last_time = time;
}

/* What is left of the page after it has room for any event of up to WASTE_MAX, or is padding. */
void batch_close_packet(struct batch *batch)
{
	uint8_t *end = align(batch, batch->next, PACKET_ALIGNMENT);
	struct ctf_stream *stream = batch->stream;
	struct ctf_packet_header header;

	if (!batch->packet)
		return;
	/* So little of a page has no room for a stand-in. */
	if (batch->crosses_pages && (end - batch->memory) % FILE_PAGE == PACKET_ALIGNMENT)
		end += PACKET_ALIGNMENT;
	if (align(batch, end, FILE_PAGE) < end + HEADER_SIZE + WASTE_MAX)
		end = align(batch, end, FILE_PAGE);
	header = make_header(stream, batch->next - batch->packet, end - batch->packet);
	header.timestamp_begin = batch->time_begin;
	header.timestamp_end = (batch->time_begin & ~(uint64_t)UINT32_MAX) | batch->last_time;
	memcpy(batch->packet, &header, sizeof(header));
	memset(batch->next, 0, end - batch->next);

	stream->before_last = stream->last;
	stream->last.offset = stream->file.size + (batch->packet - batch->begin);
	stream->last.header = header;
	batch->next = end;
	batch->limit = end;
	batch->packet = NULL;
}

static struct stand_in make_stand_in(const struct batch *batch, struct ctf_stream *stream,
				     size_t size)
{
	return (struct stand_in){
		.header = make_header(stream, sizeof(struct stand_in), size),
		.event = { batch->placeholder_id, stream->last.header.timestamp_end },
	};
}

/*
 * The filler is a stand-in in each page, and the cover one stand-in over them all.
 *
 * The last packet's padding cannot serve instead. No packet may reach past the file's end, and
 * no write both changes an old page and adds a new one. So each new page is at first a packet of
 * its own, which needs an event.
 */
static int write_covered(struct batch *batch, size_t size)
{
	struct ctf_stream before = batch->before;
	uint8_t *filler = xcalloc(1, size);
	struct stand_in cover, piece;
	int err;

	for (size_t offset = 0, length; offset < size; offset += length) {
		length = MIN(size - offset, FILE_PAGE - (before.file.size + offset) % FILE_PAGE);
		piece = make_stand_in(batch, &before, length);
		memcpy(filler + offset, &piece, sizeof(piece));
	}
	cover = make_stand_in(batch, &batch->before, size);
	err = file_append_covered(&batch->stream->file, batch->begin, size,
				  &(struct file_cover){ filler, &cover, sizeof(cover) });
	free(filler);
	return err;
}

void batch_begin(struct batch *batch, struct ctf_stream *stream)
{
	batch->stream = stream;
	batch->before = *stream;
	batch->begin = batch->memory + stream->file.size % FILE_PAGE;
	batch->next = batch->begin;
	batch->limit = batch->begin;
	batch->crosses_pages = false;
}

void batch_end(struct batch *batch)
{
	size_t size;

	batch_close_packet(batch);
	size = batch->next - batch->begin;
	if (batch->error)
		return;
	if (batch->crosses_pages)
		batch->error = write_covered(batch, size);
	else
		batch->error = file_append(&batch->stream->file, batch->begin, size);
}

void batch_grow(struct batch *batch, size_t size, uint64_t time)
{
	batch_close_packet(batch);
	if (batch->next - batch->memory > BATCH_SIZE) {
		batch_end(batch);
		batch_begin(batch, batch->stream);
	}
	open_packet(batch, time);
	if (batch->next + size > batch->limit) {
		batch->limit = align(batch, batch->next + size, FILE_PAGE);
		batch->crosses_pages = true;
	}
}

void batch_add_first_packet(struct batch *batch, uint64_t time)
{
	open_packet(batch, time);
	batch_close_packet(batch);
}

static int rewrite(const struct ctf_stream *stream, const struct stream_packet *packet)
{
	return file_patch(&stream->file, packet->offset, &packet->header, sizeof(packet->header));
}

int stream_add_loss(struct ctf_stream *stream, uint64_t count, uint64_t until)
{
	struct ctf_packet_header *before = &stream->before_last.header;
	struct ctf_packet_header *last = &stream->last.header;
	int err = 0;

	/* A loss begins where the packet before ends. If there is one already, the two are joined. */
	if (last->events_discarded == before->events_discarded) {
		before->timestamp_end = last->timestamp_begin;
		err = rewrite(stream, &stream->before_last);
	}
	stream->discarded += count;
	last->events_discarded = stream->discarded;
	last->timestamp_end = MAX(last->timestamp_end, until);
	return err ?: rewrite(stream, &stream->last);
}
