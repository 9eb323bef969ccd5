// SPDX-License-Identifier: GPL-2.0
#include "raw/packet.h"

#include <string.h>
#include <sys/param.h>

const char *packet_check_header(const struct ltt_packet *header)
{
	if (header->magic != LTT_PACKET_MAGIC)
		return "no packet starts here";
	if (header->version != LTT_FORMAT_VERSION)
		return "the packet is of another format version";
	if (header->header_size < sizeof(*header) || header->header_size > header->size ||
	    header->size > LTT_PACKET_MAX || (header->header_size | header->size) % LTT_ALIGNMENT)
		return "the packet's size is impossible";
	if (header->time_begin > header->time_end || header->time_end >= PACKET_NUMBER_LIMIT)
		return "the packet's times are impossible";
	if ((header->first_event | header->discarded) >= PACKET_NUMBER_LIMIT)
		return "the packet's counts are impossible";
	return NULL;
}

static const char *check_control(const struct ltt_record *record, bool *has_thread)
{
	switch (LTT_RECORD_EVENT(record->event_and_size)) {
	case LTT_CONTROL_TIME:
		return record_size(record) < sizeof(uint32_t) ? "a time record is too short" : NULL;
	case LTT_CONTROL_THREAD:
		*has_thread = true;
		if (record_size(record) < sizeof(struct ltt_thread))
			return "a thread record is too short";
		break;
	case LTT_CONTROL_PROCESS:
		if (record_size(record) < sizeof(struct ltt_process_name))
			return "a process record is too short";
	}
	return NULL;
}

static const char *check_records(const struct packet *packet, uint64_t *time)
{
	const struct ltt_record *record = packet_first(packet), *end = packet_end(packet);
	struct packet_state state;
	bool has_thread = false;
	uint32_t num_events = 0;

	packet_state_init(&state, packet);
	for (; record != end; record = record_next(record)) {
		size_t left = (const uint8_t *)end - (const uint8_t *)record;

		if (left < sizeof(*record) || record_size(record) > left - sizeof(*record) ||
		    record_size(record) > LTT_PAYLOAD_MAX)
			return "a record's size is impossible";
		if (!record->fac_id) {
			const char *problem = check_control(record, &has_thread);

			if (problem)
				return problem;
			packet_state_update(&state, record);
			continue;
		}
		if (!has_thread)
			return "an event has no thread";
		if (record_time(record, &state) < *time ||
		    record_time(record, &state) > packet->header.time_end)
			return "an event's time is out of order";
		*time = record_time(record, &state);
		num_events++;
	}
	return num_events == packet->header.num_events ? NULL : "the packet's event count is wrong";
}

const char *packet_check(const struct packet *packet, size_t size, uint64_t *time)
{
	const char *problem = "the packet is cut short";
	uint64_t last;

	if (size < sizeof(packet->header))
		return problem;
	problem = packet_check_header(&packet->header);
	if (problem)
		return problem;
	if (size < packet->header.size)
		return "the packet is cut short";
	last = packet->header.time_begin;
	if (last < *time)
		return "the packet is older than the one before it";
	problem = check_records(packet, &last);
	if (!problem)
		*time = packet->header.num_events ? last : packet->header.time_end;
	return problem;
}

uint64_t packet_count_losses(struct packet_losses *losses, const struct ltt_packet *header)
{
	uint64_t lost = 0;

	if (header->discarded > losses->discarded)
		lost += header->discarded - losses->discarded;
	if (losses->started && header->first_event > losses->next_event)
		lost += header->first_event - losses->next_event;
	/* Damaged counts can go up and down. Readers would refuse a larger sum, and what follows. */
	lost = MIN(lost, PACKET_NUMBER_LIMIT - 1 - losses->total);
	losses->total += lost;
	losses->started = true;
	losses->discarded = header->discarded;
	losses->next_event = header->first_event + header->num_events;
	return lost;
}

void packet_state_init(struct packet_state *state, const struct packet *packet)
{
	*state = (struct packet_state){ .time_high = packet->header.time_begin >> 32 };
}

void packet_state_update(struct packet_state *state, const struct ltt_record *record)
{
	switch (LTT_RECORD_EVENT(record->event_and_size)) {
	case LTT_CONTROL_TIME:
		memcpy(&state->time_high, record_payload(record), sizeof(state->time_high));
		break;
	case LTT_CONTROL_THREAD:
		memcpy(&state->thread, record_payload(record), sizeof(state->thread));
		state->process = (struct ltt_process_name){};
		break;
	case LTT_CONTROL_PROCESS:
		memcpy(&state->process, record_payload(record), sizeof(state->process));
		break;
	}
}

bool trace_header_is_sound(const struct ltt_trace_header *trace)
{
	return trace->time_start < PACKET_NUMBER_LIMIT &&
	       trace->clock_offset < PACKET_NUMBER_LIMIT &&
	       trace->clock_offset > -PACKET_NUMBER_LIMIT;
}

bool thread_is_foreign(const struct ltt_thread *thread, const struct ltt_trace_header *trace)
{
	return thread->uid != trace->recorder.uid || thread->pid_ns != trace->recorder.pid_ns ||
	       thread->cgroup_id != trace->recorder.cgroup_id || thread->vpid != thread->pid;
}
