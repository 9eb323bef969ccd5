// SPDX-License-Identifier: GPL-2.0
#include <poll.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "../abi/must.h"
#include "../abi/system.h"
#include "lanes.h"

#define WORDS_MAX 40
/* How far an event's time may lie outside its call */
#define SLACK_NS 1000

struct ltt_start_args make_start_lanes(enum ltt_mode mode, uint32_t buffer_size)
{
	struct ltt_start_args args = make_start_self(mode, buffer_size);

	args.flags = LTT_START_LANES;
	args.block_ms = LTT_BLOCK_MS_MAX;
	return args;
}

static struct ltt_status_ext get_status_ext(int trace)
{
	struct ltt_status_ext status = { .base.size = sizeof(status) };

	must_eq(0, call_ioctl(trace, LTT_IOC_STATUS, &status));
	return status;
}

uint64_t by_lane(int trace)
{
	return get_status_ext(trace).by_lane;
}

/* Of the events that were stored */
void check_most_by_lane(int trace)
{
	struct ltt_status_ext status = get_status_ext(trace);
	const struct ltt_counts *counts = &status.base.counts;
	uint64_t stored = counts->read + counts->buffered + counts->overwritten;

	dprintf(STDOUT_FILENO, "# %llu of %llu events came by lane\n",
		(unsigned long long)status.by_lane, (unsigned long long)stored);
	must(status.by_lane > stored / 2 && status.by_lane <= stored);
}

bool is_offered(void)
{
	return (*SITE(warm, up)->enable | *SITE(lane, number)->enable) & LTT_ENABLE_LANE;
}

struct ltt_lane *own_lane(unsigned int cpu)
{
	static struct ltt_lanes_args args = { .size = sizeof(args) };

	if (!args.address)
		must_eq(0, call_device(LTT_IOC_LANES, &args));
	must(cpu < args.num_lanes);
	return (struct ltt_lane *)(uintptr_t)(args.address + cpu * LTT_LANE_SIZE);
}

bool is_open(void)
{
	return is_offered() && __atomic_load_n(&own_lane(sched_getcpu())->limit, __ATOMIC_RELAXED);
}

/* Writes warm:up until the process has earned its lanes, and this CPU's is open. */
void open_lane(void)
{
	time_t deadline = must_seconds() + 300;

	do {
		ltt_trace(warm, up);
		must(must_seconds() < deadline);
	} while (!is_open());
}

void write_numbers(uint32_t count)
{
	for (uint32_t number = 0; number < count; number++)
		ltt_trace(lane, number, number);
}

void check_numbers(const struct log *log, uint32_t count)
{
	must_eq(count, log->count);
	for (uint32_t i = 0; i < count; i++) {
		must(is_of(&log->events[i], SITE(lane, number)));
		must_eq(i, event_word(&log->events[i], 0));
	}
}

struct log *drain_all_but_warm_up(int trace)
{
	struct log *log = drain(trace);
	size_t kept = 0;

	for (size_t i = 0; i < log->count; i++) {
		if (!is_of(&log->events[i], SITE(warm, up)))
			log->events[kept++] = log->events[i];
	}
	log->count = kept;
	return log;
}

static uint32_t sealed_count(uint32_t number)
{
	return number % 16 ? 1 : number / 16 % WORDS_MAX;
}

static uint32_t sealed_word(struct sealed sealed, uint32_t index)
{
	return sealed.writer * 0x9e3779b1 + sealed.number * 31 + (uint32_t)sealed.before + index;
}

/* An event in which every word depends on the first ones, so that a torn one shows */
void write_sealed(uint32_t writer, uint32_t number)
{
	struct sealed sealed = { writer, number, now_ns() };
	uint32_t words[WORDS_MAX], count = sealed_count(number);

	for (uint32_t i = 0; i < count; i++)
		words[i] = sealed_word(sealed, i);
	ltt_trace(lane, sealed, writer, number, sealed.before, words, count);
}

struct sealed unseal(const struct event *event)
{
	const uint32_t first = sizeof(struct sealed) / sizeof(uint32_t) + 1;
	struct sealed sealed;
	uint32_t count;

	must(is_of(event, SITE(lane, sealed)));
	count = event_word(event, first - 1);
	memcpy(&sealed, event->data, sizeof(sealed));
	must_eq(sealed_count(sealed.number), count);
	must_eq((first + count) * sizeof(uint32_t), event->size);
	for (uint32_t i = 0; i < count; i++)
		must_eq(sealed_word(sealed, i), event_word(event, first + i));
	return sealed;
}

/* One of these is an event's time, and the other a reading of the clock. */
void check_not_after(uint64_t earlier, uint64_t later)
{
	uint64_t ns_out_of_order = earlier > later + SLACK_NS ? earlier - later : 0;

	must_eq(0, ns_out_of_order);
}

/* Waits a little for closed packets, and adds them to @log. */
void follow(int trace, struct log *log)
{
	const uint32_t num_cpus = get_features().num_cpus;

	poll(&(struct pollfd){ trace, POLLIN, 0 }, 1, 20);
	for (uint32_t cpu = 0; cpu < num_cpus; cpu++) {
		int fd = call_buffer(trace, cpu, LTT_READ_FOLLOW);

		must(fd >= 0);
		log_read(log, fd);
		close(fd);
	}
}

/*
 * Fills some CPU's lane with random bytes. So that the kernel gets beyond the first record,
 * most are made to look like events of @site, and the head is mostly a possible one.
 */
void scribble(unsigned int *seed, const struct ltt_site *site)
{
	static uint32_t num_cpus;
	volatile uint32_t *words;
	uint32_t at = sizeof(struct ltt_lane), end = rand_r(seed) % LTT_LANE_SIZE;
	int wildness = 1 << rand_r(seed) % 8;

	num_cpus = num_cpus ?: get_features().num_cpus;
	words = (volatile uint32_t *)own_lane(rand_r(seed) % num_cpus);
	for (size_t i = rand_r(seed) % 8 ? at / 4 : 0; i < end / 4; i++)
		words[i] = rand_r(seed) << 1 ^ rand_r(seed);

	while (at + sizeof(struct ltt_record) <= end) {
		uint32_t size = rand_r(seed) % (rand_r(seed) % 16 ? 32 : 2048);

		if (rand_r(seed) % wildness)
			words[at / 4 + 1] = site->fac_id;
		if (rand_r(seed) % wildness)
			words[at / 4 + 2] = site->event_id << LTT_RECORD_SIZE_BITS | size;
		at += (sizeof(struct ltt_record) + size + 3) & ~3;
	}
	if (rand_r(seed) % 8)
		words[0] = rand_r(seed) % 4 ? at : end;
}
