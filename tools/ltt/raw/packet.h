/* SPDX-License-Identifier: GPL-2.0 */
/* A packet of the kernel's, and a walk over its events. */
#ifndef LTT_PACKET_H
#define LTT_PACKET_H

#include <linux/ltt_format.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Times and counts stay below this, so that their sums fit an int64_t. */
#define PACKET_NUMBER_LIMIT (INT64_C(1) << 62)
/* This much may be read past any payload's end, which lets small ones be copied blindly. */
#define PACKET_SLACK 32

struct packet {
	struct ltt_packet header;
	uint8_t rest[LTT_PACKET_MAX - sizeof(struct ltt_packet) + PACKET_SLACK];
};

/* What the control records so far have said. */
struct packet_state {
	uint32_t time_high;
	struct ltt_thread thread;
	struct ltt_process_name process; /* empty unless it differs from the thread's */
};

/* Events that a CPU's packets show to be missing. Zeroed, it is before the first packet. */
struct packet_losses {
	bool started;
	uint64_t next_event, discarded;
	uint64_t total; /* below PACKET_NUMBER_LIMIT */
};

/* These two return what is wrong with a packet, or NULL. */

/* This much is enough for a packet that comes straight from the kernel. */
const char *packet_check_header(const struct ltt_packet *header);

/*
 * For a packet from a file, of which @size bytes are there. The rest of this header
 * trusts its packet. *@time is that of the CPU's last event, and moves on if the
 * packet is good.
 */
const char *packet_check(const struct packet *packet, size_t size, uint64_t *time);

/* How many were lost since the previous packet. What precedes the first one is no loss. */
uint64_t packet_count_losses(struct packet_losses *losses, const struct ltt_packet *header);

void packet_state_init(struct packet_state *state, const struct packet *packet);
/* Takes in a record whose facility is 0. */
void packet_state_update(struct packet_state *state, const struct ltt_record *record);

/* Whether the numbers in a trace's header are small enough to compute with. */
bool trace_header_is_sound(const struct ltt_trace_header *trace);
/* Whether the trace's header fails to describe @thread's user, namespace or cgroup. */
bool thread_is_foreign(const struct ltt_thread *thread, const struct ltt_trace_header *trace);

/* From when on a CPU's events are known, given its first packet. */
static inline uint64_t packet_stream_start(const struct ltt_packet *first,
					   const struct ltt_trace_header *trace)
{
	return first->first_event || trace->time_start > first->time_begin ? first->time_begin :
									     trace->time_start;
}

static inline const struct ltt_record *packet_first(const struct packet *packet)
{
	return (const struct ltt_record *)((const uint8_t *)packet + packet->header.header_size);
}

static inline const struct ltt_record *packet_end(const struct packet *packet)
{
	return (const struct ltt_record *)((const uint8_t *)packet + packet->header.size);
}

static inline const uint8_t *record_payload(const struct ltt_record *record)
{
	return (const uint8_t *)(record + 1);
}

static inline uint32_t record_size(const struct ltt_record *record)
{
	return LTT_RECORD_SIZE(record->event_and_size);
}

static inline const struct ltt_record *record_next(const struct ltt_record *record)
{
	uint32_t padded = (record_size(record) + LTT_ALIGNMENT - 1) & -LTT_ALIGNMENT;

	return (const struct ltt_record *)(record_payload(record) + padded);
}

static inline uint64_t record_time(const struct ltt_record *record,
				   const struct packet_state *state)
{
	return (uint64_t)state->time_high << 32 | record->time;
}

#endif
