// SPDX-License-Identifier: GPL-2.0
/* Reading buffers, discarding and overwriting, and the counts. */
#include <poll.h>

#include "numbers.h"

/* More four-byte events than the smallest buffer has room for. */
#define FLOOD 2000

static int poll_now(int trace)
{
	struct pollfd poller = { trace, POLLIN, 0 };

	must(poll(&poller, 1, 0) >= 0);
	return poller.revents;
}

TEST(reads_take_any_size)
{
	int trace = start_small(LTT_MODE_DISCARD, 0);
	static uint8_t bytes[LTT_BUFFER_MIN + 64];
	struct log log = {};
	size_t size = 0;
	ssize_t got;
	int fd;

	write_numbers(hold("read"), 0, 600);
	fd = call_buffer(trace, 0, LTT_READ_DRAIN);
	ASSERT_EQ(-1, read(fd, bad_address(), 100));
	while ((got = read(fd, bytes + size, 1 + size % 61)) > 0)
		size += got;
	ASSERT_EQ(0, got);
	log_decode(&log, bytes, size);
	ASSERT_TRUE(has_numbers(&log, 0, 600));
	ASSERT_EQ(600, get_status(trace).counts.read);
	ASSERT_EQ(0, get_status(trace).counts.buffered);
}

TEST(half_read_packet_is_not_consumed)
{
	int trace = start_small(LTT_MODE_DISCARD, 0);
	char part[100];
	int fd;

	write_numbers(hold("half"), 0, 10);
	fd = call_buffer(trace, 0, LTT_READ_DRAIN);
	ASSERT_EQ(sizeof(part), read(fd, part, sizeof(part)));
	close(fd);
	ASSERT_EQ(10, get_status(trace).counts.buffered);
	ASSERT_TRUE(has_numbers(drain(trace), 0, 10));
}

TEST(opening_fixes_the_end)
{
	for (enum ltt_mode mode = LTT_MODE_DISCARD; mode <= LTT_MODE_BLOCK; mode++) {
		int trace = start_small(mode, 0);
		uint32_t id = hold("end");
		struct log log = {};
		int fd;

		write_numbers(id, 0, 10);
		fd = call_buffer(trace, 0, LTT_READ_DRAIN);
		write_numbers(id, 10, 300);
		log_read(&log, fd);
		close(fd);
		ASSERT_TRUE(has_numbers(&log, 0, 10));
		ASSERT_TRUE(has_numbers(drain(trace), 10, 300));
		close(trace);
	}
}

TEST(buffer_has_one_consumer_and_one_snapshot)
{
	int trace = start_small(LTT_MODE_DISCARD, 0);
	int consumer = call_buffer(trace, 0, LTT_READ_FOLLOW);

	ASSERT_GE(call_buffer(trace, 0, LTT_READ_SNAPSHOT), 0);
	ASSERT_EQ(-EBUSY, call_buffer(trace, 0, LTT_READ_SNAPSHOT));
	ASSERT_EQ(-EBUSY, call_buffer(trace, 0, LTT_READ_DRAIN));
	close(consumer);
	ASSERT_GE(call_buffer(trace, 0, LTT_READ_DRAIN), 0);
	ASSERT_EQ(-ENODEV, call_buffer(trace, get_features().num_cpus, LTT_READ_DRAIN));
	ASSERT_EQ(-EINVAL, call_buffer(trace, 0, LTT_READ_SNAPSHOT + 1));
}

TEST(follower_gets_closed_packets_and_poll_says_when)
{
	for (enum ltt_mode mode = LTT_MODE_DISCARD; mode <= LTT_MODE_BLOCK; mode++) {
		int trace = start_small(mode, 0);
		int fd = call_buffer(trace, 0, LTT_READ_FOLLOW);
		uint32_t id = hold("follow");
		struct log log = {};
		uint64_t flushed;

		write_numbers(id, 0, 5);
		log_read(&log, fd);
		ASSERT_EQ(0, log.count);
		ASSERT_EQ(0, poll_now(trace));
		flushed = flush(trace);
		ASSERT_EQ(POLLIN, poll_now(trace));
		log_read(&log, fd);
		ASSERT_TRUE(has_numbers(&log, 0, 5));
		ASSERT_LE(log.events[4].time, flushed);
		ASSERT_EQ(0, poll_now(trace));

		write_numbers(id, 5, 300);
		ASSERT_EQ(POLLIN, poll_now(trace));
		stop(trace);
		write_numbers(id, 305, 1);
		ASSERT_EQ(LTT_STATUS_STOPPED, get_status(trace).flags);
		log_read(&log, fd);
		ASSERT_TRUE(has_numbers(&log, 0, 305));
		ASSERT_EQ(POLLHUP, poll_now(trace));
	}
}

TEST(discard_keeps_the_oldest_and_counts_the_rest)
{
	int trace = start_small(LTT_MODE_DISCARD, 0);
	int roomy = start(make_start_self(LTT_MODE_DISCARD, 64 << 10));
	uint32_t id = hold("discard");
	uint32_t lost = write_numbers(id, 0, FLOOD);
	struct log *log;

	ASSERT_GT(lost, 0);
	ASSERT_EQ(lost, get_status(trace).counts.discarded);
	ASSERT_EQ(FLOOD, count_all(trace));
	log = drain(trace);
	ASSERT_TRUE(has_numbers(log, 0, FLOOD - lost));
	ASSERT_EQ(lost, log->discarded);
	/* ENOBUFS means that one trace lost it. The other has it. */
	ASSERT_TRUE(has_numbers(drain(roomy), 0, FLOOD));
	ASSERT_EQ(0, write_number(id, 0));
}

TEST(overwrite_keeps_the_newest_and_snapshots_take_nothing)
{
	int trace = start_small(LTT_MODE_OVERWRITE, 0);
	struct ltt_counts counts;
	struct log log = {};

	ASSERT_EQ(0, write_numbers(hold("overwrite"), 0, 10 * FLOOD));
	counts = get_status(trace).counts;
	ASSERT_EQ(10 * FLOOD, counts.overwritten + counts.buffered);
	ASSERT_GT(counts.buffered, 700);

	for (int i = 0; i < 5; i++) {
		log_collect(&log, trace, i < 4 ? LTT_READ_SNAPSHOT : LTT_READ_DRAIN);
		ASSERT_TRUE(has_numbers(&log, counts.overwritten, counts.buffered));
		ASSERT_EQ(counts.overwritten, log.skipped);
		log_free(&log);
	}
	ASSERT_EQ(counts.buffered, get_status(trace).counts.read);
}

TEST(packets_overwritten_after_opening_count_as_read)
{
	int trace = start_small(LTT_MODE_OVERWRITE, 0);
	uint32_t id = hold("overtaken");
	struct log log = {};
	int fd;

	write_numbers(id, 0, 600);
	fd = call_buffer(trace, 0, LTT_READ_DRAIN);
	write_numbers(id, 600, FLOOD);
	log_read(&log, fd);
	close(fd);
	ASSERT_TRUE(has_numbers(&log, 0, 600));
	ASSERT_EQ(600, get_status(trace).counts.read);

	log_collect(&log, trace, LTT_READ_DRAIN);
	ASSERT_EQ(log.skipped, get_status(trace).counts.overwritten);
	ASSERT_EQ(600 + FLOOD, log.count + log.skipped);
	ASSERT_EQ(600 + FLOOD, count_all(trace));
}
