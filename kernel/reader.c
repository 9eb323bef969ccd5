// SPDX-License-Identifier: GPL-2.0
/*
 * One ring's packets as a stream of bytes.
 *
 * A consumer reads straight from the ring, since no writer touches a closed packet
 * until it is consumed. That does not hold in overwrite mode, nor for a snapshot:
 * until the trace stops, those copy the ring at once, and read from the copy at their leisure.
 */
#include <linux/fs.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "account.h"
#include "lane.h"
#include "lock.h"
#include "reader.h"
#include "trace.h"

/* Writers spoil a copy only by going round the whole ring while one packet is copied. */
#define COPY_ATTEMPTS 4

/* Bits in ltt_ring.readers */
enum reader_kind {
	CONSUMER,
	SNAPSHOT
};

/**
 * struct ltt_reader - an open buffer
 * @lock: serialises reads, and protects what follows @audience. It is held over faults.
 * @ring: constant; a reference on its trace is held
 * @mode: constant
 * @audience: constant
 * @extent: the packets that are still to be read
 * @copy: has them, unless they are read from the ring
 * @charged: the trace's account pays for @copy, and not a memory cgroup
 * @pinned: it counts in its trace's @copies
 * @offset: how much of the first has been read
 * @reported: the losses that the packets so far have told of
 */
struct ltt_reader {
	struct mutex lock;
	struct ltt_ring *ring;
	enum ltt_read_mode mode;
	enum ltt_audience audience;
	struct ltt_extent extent;
	u8 *copy;
	bool charged;
	bool pinned;
	u32 offset;
	u64 reported;
};

static enum reader_kind kind_of(enum ltt_read_mode mode)
{
	return mode == LTT_READ_SNAPSHOT ? SNAPSHOT : CONSUMER;
}

static void set_pinned(struct ltt_reader *reader, bool pinned)
{
	struct ltt_trace *trace = ltt_trace_of_ring(reader->ring);

	/* Fully ordered, for is_needed() in subscription.c. */
	if (pinned != reader->pinned)
		atomic_add_return(pinned ? 1 : -1, &trace->subscriber.copies);
	reader->pinned = pinned;
}

static void free_copy(struct ltt_reader *reader)
{
	struct ltt_trace *trace = ltt_trace_of_ring(reader->ring);

	kvfree(reader->copy);
	if (!reader->charged)
		return;
	mutex_lock(&ltt_lock);
	ltt_account_uncharge_memory(trace->account, ltt_channel_ring_size(&trace->channel));
	mutex_unlock(&ltt_lock);
	reader->charged = false;
}

/*
 * The caller may be in the memory cgroup of the service that it watches, where a whole ring
 * would not fit. So that cgroup pays only if the account cannot, and nothing is killed to
 * make room.
 */
static bool allocate_copy(struct ltt_reader *reader)
{
	struct ltt_trace *trace = ltt_trace_of_ring(reader->ring);
	u32 size = ltt_channel_ring_size(&trace->channel);
	gfp_t gfp;

	mutex_lock(&ltt_lock);
	reader->charged = ltt_account_charge_copy(trace->account, size);
	mutex_unlock(&ltt_lock);

	gfp = reader->charged ? GFP_KERNEL : GFP_KERNEL_ACCOUNT;
	reader->copy = kvmalloc(size, gfp | __GFP_RETRY_MAYFAIL | __GFP_NOWARN);
	if (!reader->copy)
		free_copy(reader);
	return reader->copy;
}

static void measure(struct ltt_reader *reader)
{
	struct ltt_ring *ring = reader->ring;
	u64 now = ltt_lane_lock_ring(ring);

	if (reader->mode == LTT_READ_DRAIN)
		ltt_ring_flush(ring, now);
	ltt_ring_measure(ring, &reader->extent, now);
	ltt_ring_unlock(ring);
}

/* Sets the reader's extent to what the ring has now. */
static int refill(struct ltt_reader *reader)
{
	bool snapshot = reader->mode == LTT_READ_SNAPSHOT;
	struct ltt_extent *extent = &reader->extent;
	struct ltt_ring *ring = reader->ring;
	int attempt;

	if (!reader->copy && ltt_channel_is_closed(ring->channel)) {
		/* A consumer may take a snapshot's packets, but nothing reuses their slots. */
		set_pinned(reader, snapshot);
		measure(reader);
		return 0;
	}

	for (attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
		measure(reader);
		if (!snapshot && ring->channel->mode != LTT_MODE_OVERWRITE)
			break;
		if (extent->first == extent->end && !(snapshot && extent->open.size))
			break;

		if (!reader->copy) {
			if (!allocate_copy(reader)) {
				*extent = (struct ltt_extent){};
				return -ENOMEM;
			}
			/* That may have taken long. */
			measure(reader);
		}
		set_pinned(reader, true);
		ltt_ring_copy(ring, extent, reader->copy, snapshot);
		if (extent->first != extent->end)
			break;
	}
	return 0;
}

struct ltt_reader *ltt_reader_open(struct ltt_ring *ring, enum ltt_read_mode mode,
				   enum ltt_audience audience)
{
	struct ltt_reader *reader = kzalloc(sizeof(*reader), GFP_KERNEL_ACCOUNT);
	int err;

	if (!reader)
		return ERR_PTR(-ENOMEM);
	if (test_and_set_bit_lock(kind_of(mode), &ring->readers)) {
		kfree(reader);
		return ERR_PTR(-EBUSY);
	}

	mutex_init(&reader->lock);
	reader->ring = ring;
	reader->mode = mode;
	reader->audience = audience;
	ltt_trace_get(ltt_trace_of_ring(ring));

	err = mode == LTT_READ_FOLLOW ? 0 : refill(reader);
	if (err) {
		ltt_reader_close(reader);
		return ERR_PTR(err);
	}
	return reader;
}

void ltt_reader_close(struct ltt_reader *reader)
{
	set_pinned(reader, false);
	free_copy(reader);
	clear_bit_unlock(kind_of(reader->mode), &reader->ring->readers);
	ltt_trace_put(ltt_trace_of_ring(reader->ring));
	mutex_destroy(&reader->lock);
	kfree(reader);
}

/* Returns the packet that is being read, or NULL if the extent has no more. */
static const struct ltt_packet *current_packet(struct ltt_reader *reader)
{
	const struct ltt_extent *extent = &reader->extent;

	if (extent->first == extent->end)
		return extent->trailer.discarded > reader->reported ? &extent->trailer : NULL;
	if (reader->copy)
		return ltt_ring_slot(reader->ring, reader->copy, extent->first);
	return ltt_ring_packet(reader->ring, extent->first);
}

static void finish_packet(struct ltt_reader *reader, const struct ltt_packet *packet)
{
	struct ltt_trace *trace = ltt_trace_of_ring(reader->ring);

	reader->offset = 0;
	reader->reported = packet->discarded;
	if (packet == &reader->extent.trailer)
		return;

	reader->extent.first++;
	if (reader->mode == LTT_READ_SNAPSHOT)
		return;
	ltt_subscriber_lend(&trace->subscriber, reader->audience);
	ltt_ring_consume(reader->ring, packet);
	if (reader->extent.first == reader->extent.end)
		set_pinned(reader, false);
}

static ssize_t read_packets(struct ltt_reader *reader, char __user *to, size_t size)
{
	const struct ltt_packet *packet;
	size_t done = 0;

	if (reader->mode == LTT_READ_FOLLOW && !current_packet(reader)) {
		int err = refill(reader);

		if (err)
			return err;
	}

	while (done < size && (packet = current_packet(reader))) {
		size_t part = min_t(size_t, packet->size - reader->offset, size - done);

		if (copy_to_user(to + done, (const u8 *)packet + reader->offset, part))
			return done ?: -EFAULT;
		done += part;
		reader->offset += part;
		if (reader->mode != LTT_READ_SNAPSHOT)
			WRITE_ONCE(reader->ring->channel->progress, jiffies);
		if (reader->offset == packet->size)
			finish_packet(reader, packet);
		cond_resched();
	}
	return done;
}

ssize_t ltt_reader_read(struct file *file, char __user *to, size_t size, loff_t *pos)
{
	struct ltt_reader *reader = file->private_data;
	ssize_t ret;

	if (mutex_lock_killable(&reader->lock))
		return -EINTR;
	ret = read_packets(reader, to, size);
	mutex_unlock(&reader->lock);
	return ret;
}

int ltt_reader_release(struct inode *inode, struct file *file)
{
	ltt_reader_close(file->private_data);
	return 0;
}
