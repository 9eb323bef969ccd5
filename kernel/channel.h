/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_CHANNEL_H
#define _LTT_CHANNEL_H

#include <linux/percpu.h>

#include "ring.h"

int ltt_channel_configure(struct ltt_channel *channel, const struct ltt_start_args *args);
int ltt_channel_allocate(struct ltt_channel *channel, const struct ltt_owner *viewer);
void ltt_channel_free(struct ltt_channel *channel);
void ltt_channel_close(struct ltt_channel *channel);
bool ltt_channel_is_readable(struct ltt_channel *channel);
u64 ltt_channel_add_counts(struct ltt_channel *channel, struct ltt_counts *counts);

static inline struct ltt_ring *ltt_channel_ring(struct ltt_channel *channel, unsigned int cpu)
{
	return per_cpu_ptr(channel->rings, cpu);
}

static inline bool ltt_channel_is_closed(const struct ltt_channel *channel)
{
	/* Pairs with ltt_channel_close(): after a yes, the counts and packets are final. */
	return smp_load_acquire(&channel->closed);
}

/* What the user asked for, and is charged for. A spare slot comes on top. */
static inline u32 ltt_channel_buffer_size(const struct ltt_channel *channel)
{
	return channel->packet_size * (channel->num_slots - channel->spare_slots);
}

static inline u32 ltt_channel_ring_size(const struct ltt_channel *channel)
{
	return channel->packet_size * channel->num_slots;
}

#endif /* _LTT_CHANNEL_H */
