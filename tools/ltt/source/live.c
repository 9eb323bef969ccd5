// SPDX-License-Identifier: GPL-2.0
#include "source/live.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "raw/thinning.h"
#include "source/packet_stream.h"

struct live_stream {
	struct packet_stream base;
	struct reader *reader;
	packet_handler *handler;
	void *context;
	struct thinning thinning;
	bool has_packet;
	struct packet packet; /* takes no memory on a CPU that never has one */
};

static const struct packet *fetch(struct packet_stream *base)
{
	struct live_stream *stream = container_of(base, struct live_stream, base);
	struct source *source = base->base.source;
	int got = 0;

	if (stream->handler && stream->has_packet) {
		thinning_finish(&stream->thinning, &stream->packet);
		stream->handler(base->cpu, &stream->packet, stream->context);
	}
	if (!source->failed)
		got = reader_next(stream->reader, base->cpu, &stream->packet, source->error);
	source->failed |= got < 0;
	stream->has_packet = got > 0;
	return stream->has_packet ? &stream->packet : NULL;
}

void live_pass_on(struct source *source, packet_handler *handler, void *context)
{
	for (size_t i = 0; i < source->num_streams; i++) {
		struct live_stream *stream =
			container_of(source->streams[i], struct live_stream, base.base);

		stream->handler = handler;
		stream->context = context;
	}
}

void live_drop(const struct entry *entry)
{
	struct live_stream *stream = container_of(entry, struct live_stream, base.base.entry);

	thinning_drop(&stream->thinning, &stream->packet, stream->base.last);
}

static void close_source(struct source *source)
{
	for (size_t i = 0; i < source->num_streams; i++) {
		struct live_stream *stream =
			container_of(source->streams[i], struct live_stream, base.base);

		packet_stream_free(&stream->base);
		free(stream);
	}
	source_free(source);
	free(source);
}

struct source *live_open(struct reader *reader, struct error *error)
{
	static const struct source_ops ops = { .close = close_source };
	struct source *source = xmalloc(sizeof(*source));

	*source = SOURCE_INIT(&ops, error);
	source_set_recording(source, definitions_header(reader->definitions));
	source->sched_events = definitions_sched_events(reader->definitions);
	for (uint32_t cpu = 0; cpu < reader->num_cpus; cpu++) {
		struct live_stream *stream;

		if (reader->buffers[cpu] < 0)
			continue;
		stream = xcalloc(1, sizeof(*stream));
		packet_stream_init(&stream->base, source, reader->definitions, cpu);
		stream->base.fetch = fetch;
		stream->reader = reader;
	}
	return source;
}
