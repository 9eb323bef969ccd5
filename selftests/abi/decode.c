// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "calls.h"
#include "decode.h"
#include "must.h"

/* Bytes that events point into. */
struct chunk {
	struct chunk *next;
	uint8_t *bytes;
};

static void add_event(struct log *log, struct event *event)
{
	if (log->count == log->capacity) {
		log->capacity = 2 * log->capacity + 64;
		log->events = reallocarray(log->events, log->capacity, sizeof(*event));
		must(log->events);
	}
	event->index = log->count;
	log->events[log->count++] = *event;
}

static void decode_records(struct log *log, const struct ltt_packet *packet, const uint8_t *bytes)
{
	struct event event = { .cpu = packet->cpu, .time = packet->time_begin };
	uint32_t time_high = packet->time_begin >> 32;
	uint32_t at = packet->header_size;
	size_t first = log->count;
	bool has_thread = false;

	while (at < packet->size) {
		struct ltt_record record;
		uint64_t before = event.time;

		must(packet->size - at >= sizeof(record));
		memcpy(&record, bytes + at, sizeof(record));
		event.fac_id = record.fac_id;
		event.id = LTT_RECORD_EVENT(record.event_and_size);
		event.size = LTT_RECORD_SIZE(record.event_and_size);
		event.data = bytes + at + sizeof(record);
		at += sizeof(record) + event.size;
		must(at <= packet->size);
		for (; at % LTT_ALIGNMENT; at++)
			must_eq(0, bytes[at]);

		if (!record.fac_id && event.id == LTT_CONTROL_TIME) {
			time_high = event_word(&event, 0);
		} else if (!record.fac_id && event.id == LTT_CONTROL_PROCESS) {
			must(event.size == sizeof(event.process));
			memcpy(&event.process, event.data, event.size);
		} else if (!record.fac_id) {
			must(event.id == LTT_CONTROL_THREAD && event.size == sizeof(event.thread));
			memcpy(&event.thread, event.data, event.size);
			memset(&event.process, 0, sizeof(event.process));
			has_thread = true;
		}
		event.time = (uint64_t)time_high << 32 | record.time;
		must(event.time >= before && event.time <= packet->time_end && has_thread);
		if (record.fac_id)
			add_event(log, &event);
	}
	must_eq(packet->num_events, log->count - first);
}

/* @bytes are whole packets, and must outlive @log. */
void log_decode(struct log *log, const uint8_t *bytes, size_t size)
{
	while (size) {
		struct ltt_packet packet;
		struct stream *stream;

		must(size >= sizeof(packet));
		memcpy(&packet, bytes, sizeof(packet));
		must(packet.magic == LTT_PACKET_MAGIC && packet.version == LTT_FORMAT_VERSION);
		must(packet.header_size == sizeof(packet) && !packet.reserved);
		must(packet.size >= sizeof(packet) && packet.size <= LTT_PACKET_MAX);
		must(packet.size <= size && packet.size % LTT_ALIGNMENT == 0);
		must(packet.cpu < LOG_CPUS_MAX);

		stream = &log->streams[packet.cpu];
		must(packet.sequence >= stream->next_sequence);
		must(packet.first_event >= stream->next_event);
		must((packet.sequence == stream->next_sequence) ==
		     (packet.first_event == stream->next_event));
		must(packet.discarded >= stream->discarded);
		must(packet.time_begin >= stream->time && packet.time_end >= packet.time_begin);
		decode_records(log, &packet, bytes);

		log->skipped += packet.first_event - stream->next_event;
		log->discarded += packet.discarded - stream->discarded;
		*stream = (struct stream){
			.next_sequence = packet.sequence + (packet.size > sizeof(packet)),
			.next_event = packet.first_event + packet.num_events,
			.discarded = packet.discarded,
			.time = packet.time_end,
		};
		bytes += packet.size;
		size -= packet.size;
	}
}

uint8_t *read_all(int fd, size_t *size)
{
	size_t capacity = 0;
	uint8_t *bytes = NULL;
	ssize_t got;

	*size = 0;
	do {
		if (*size == capacity) {
			capacity = 2 * capacity + 4096;
			/* cppcheck-suppress memleakOnRealloc */
			bytes = reallocarray(bytes, capacity, 1);
			must(bytes);
		}
		got = read(fd, bytes + *size, capacity - *size);
		must(got >= 0);
		*size += got;
	} while (got);
	return bytes;
}

void log_read(struct log *log, int fd)
{
	struct chunk *chunk = malloc(sizeof(*chunk));
	size_t size;

	must(chunk);
	*chunk = (struct chunk){ log->chunks, read_all(fd, &size) };
	log->chunks = chunk;
	log_decode(log, chunk->bytes, size);
}

static int by_time(const void *left, const void *right)
{
	const struct event *a = left, *b = right;

	if (a->time != b->time)
		return a->time < b->time ? -1 : 1;
	return a->index < b->index ? -1 : 1;
}

/* Reads every CPU, and leaves the events in order of time. */
void log_collect(struct log *log, int trace, enum ltt_read_mode mode)
{
	const uint32_t num_cpus = get_features().num_cpus;

	for (uint32_t cpu = 0; cpu < num_cpus; cpu++) {
		int fd = call_buffer(trace, cpu, mode);

		if (fd == -ENODEV)
			continue;
		must(fd >= 0);
		log_read(log, fd);
		close(fd);
	}
	if (log->count)
		qsort(log->events, log->count, sizeof(*log->events), by_time);
}

void log_free(struct log *log)
{
	while (log->chunks) {
		struct chunk *chunk = log->chunks;

		log->chunks = chunk->next;
		free(chunk->bytes);
		free(chunk);
	}
	free(log->events);
	memset(log, 0, sizeof(*log));
}

/* Consumes all that is buffered. The result lasts until the next call. */
struct log *drain(int trace)
{
	static struct log log;

	log_free(&log);
	log_collect(&log, trace, LTT_READ_DRAIN);
	return &log;
}

uint32_t event_word(const struct event *event, unsigned int index)
{
	uint32_t word;

	must(event->size >= (index + 1) * sizeof(word));
	memcpy(&word, event->data + index * sizeof(word), sizeof(word));
	return word;
}

/* Reads "facilities" to its end, from its start or from where an earlier call ended. */
bool catalog_has(int fd, uint32_t fac_id)
{
	size_t size, at = 0;
	uint8_t *bytes = read_all(fd, &size);
	struct ltt_definition def;
	bool found = false;

	if (size && !memcmp(bytes, &(uint32_t){ LTT_TRACE_MAGIC }, sizeof(uint32_t)))
		at = sizeof(struct ltt_trace_header);
	for (; at < size; at += def.size) {
		must(size - at >= sizeof(def));
		memcpy(&def, bytes + at, sizeof(def));
		must(def.magic == LTT_DEFINITION_MAGIC);
		must_eq(def.size, sizeof(def) + def.name_size + def.schema_size);
		found |= def.fac_id == fac_id;
	}
	must_eq(size, at);
	free(bytes);
	return found;
}

bool trace_describes(int trace, uint32_t fac_id)
{
	int fd = call_ioctl(trace, LTT_IOC_FACILITIES, NULL);
	bool found;

	must(fd >= 0);
	found = catalog_has(fd, fac_id);
	close(fd);
	return found;
}
