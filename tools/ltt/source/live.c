// SPDX-License-Identifier: GPL-2.0
#include "source/live.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "source/packet_stream.h"

struct live_stream {
	struct packet_stream base;
	struct reader *reader;
	struct packet packet; /* takes no memory on a CPU that never has one */
};

static const struct packet *fetch(struct packet_stream *base)
{
	struct live_stream *stream = container_of(base, struct live_stream, base);
	struct source *source = base->base.source;
	int got = source->failed ?
			  0 :
			  reader_next(stream->reader, base->cpu, &stream->packet, source->error);

	source->failed |= got < 0;
	return got > 0 ? &stream->packet : NULL;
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
