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
};

/* Events that a CPU's packets show to be missing. Zeroed, it is before the first packet. */
struct packet_losses {
	bool started;
	uint64_t next_event, discarded;
};

/* Reads the next packet from a buffer's descriptor. False if there is none for now. */
bool packet_read(struct packet *packet, int buffer);

/*
 * For packets from files; the rest of this header trusts its packet. Returns
 * what is wrong with the first @size bytes of @packet, or NULL. *@time is that
 * of the CPU's last event, and moves on if the packet is good.
 */
const char *packet_check(const struct packet *packet, size_t size, uint64_t *time);

/* How many were lost since the previous packet. What precedes the first one is no loss. */
uint64_t packet_count_losses(struct packet_losses *losses, const struct ltt_packet *header);

void packet_state_init(struct packet_state *state, const struct packet *packet);
/* Takes in a record whose facility is 0. */
void packet_state_update(struct packet_state *state, const struct ltt_record *record);

/* Whether the trace's header fails to describe @thread's user, namespace or cgroup. */
bool thread_is_foreign(const struct ltt_thread *thread, const struct ltt_trace_header *trace);

/* When the losses that packet_count_losses() found were over. */
static inline uint64_t packet_loss_end(const struct ltt_packet *header)
{
	return header->num_events ? header->time_begin : header->time_end;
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
