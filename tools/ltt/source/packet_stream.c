// SPDX-License-Identifier: GPL-2.0
#include "source/packet_stream.h"

#include "base/alloc.h"

static void count_losses(struct packet_stream *stream, const struct ltt_packet *header)
{
	if (!stream->losses.started) {
		stream->time = packet_stream_start(header, stream->trace);
		stream->base.begin = stream->time + stream->trace->clock_offset;
	}
	stream->lost = packet_count_losses(&stream->losses, header);
}

void packet_stream_pass(struct packet_stream *stream, const struct ltt_packet *header)
{
	count_losses(stream, header);
	stream->lost = 0;
	stream->time = header->time_end;
}

/* A loss began after the CPU's last event, and was over by the next. */
static bool yield_loss(struct packet_stream *stream, uint64_t until)
{
	stream->base.entry.kind = ENTRY_LOSS;
	stream->base.entry.loss = (struct loss){
		.time = stream->time + stream->trace->clock_offset,
		.until = until + stream->trace->clock_offset,
		.cpu = stream->cpu,
		.count = stream->lost,
		.total = stream->losses.total,
	};
	stream->lost = 0;
	stream->time = until;
	return true;
}

static bool yield_event(struct packet_stream *stream)
{
	const struct ltt_record *record = stream->record;
	struct entry *entry = &stream->base.entry;
	const uint64_t time = record_time(record, &stream->state);

	if (unlikely(stream->lost))
		return yield_loss(stream, time);
	stream->time = time;
	stream->last = record;
	stream->record = record_next(record);
	entry->kind = ENTRY_EVENT;
	entry->event.time = time + stream->trace->clock_offset;
	if (!decode_record(&entry->event, stream->definitions, record, &stream->malformed))
		stream->num_undefined += stream->malformed.undefined;
	return true;
}

static void take_control(struct packet_stream *stream)
{
	struct packet_state *state = &stream->state;

	packet_state_update(state, stream->record);
	decode_writer(&stream->writer, state, thread_is_foreign(&state->thread, stream->trace),
		      stream->trace);
	stream->record = record_next(stream->record);
}

static bool next(struct stream *base)
{
	struct packet_stream *stream = container_of(base, struct packet_stream, base);

	for (;;) {
		const struct packet *packet;

		if (likely(stream->record != stream->end)) {
			if (likely(stream->record->fac_id))
				return yield_event(stream);
			take_control(stream);
			continue;
		}
		packet = stream->fetch(stream);
		if (!packet)
			return false;
		stream->record = packet_first(packet);
		stream->end = packet_end(packet);
		packet_state_init(&stream->state, packet);
		count_losses(stream, &packet->header);
		if (stream->lost && !packet->header.num_events)
			return yield_loss(stream, packet->header.time_end);
	}
}

void packet_stream_init(struct packet_stream *stream, struct source *source,
			struct definitions *definitions, uint32_t cpu)
{
	stream->base.next = next;
	stream->base.source = source;
	stream->base.cpu = cpu;
	stream->base.entry.event.cpu = cpu;
	stream->base.entry.event.writer = &stream->writer.base;
	stream->writer.base.hostname = source->recording.hostname;
	stream->definitions = definitions;
	stream->trace = definitions_header(definitions);
	stream->cpu = cpu;
	APPEND(source->streams, source->num_streams, &stream->base);
}

void packet_stream_free(struct packet_stream *stream)
{
	values_free(&stream->base.entry.event.fields);
	values_free(&stream->writer.base.context);
}
