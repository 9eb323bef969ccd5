// SPDX-License-Identifier: GPL-2.0
/*
 * A model of the module, so that a lane can be timed natively. It takes the place of device.c
 * and descriptor.c in a library that is otherwise the real one, and collects with the module's
 * own loop.
 *
 * The descriptor is that of /dev/urandom, so for each full lane the library makes a real ioctl,
 * which is refused. It then comes here to try again. There is no scheduler's probe, so the
 * program has one thread, which stays on its CPU.
 *
 * At exit, it appends the number of events that it has stored to the file $MODEL_COUNT.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/rseq.h>

#include "../../libltt-user/src/device.h"
#include "../../libltt-user/src/lane.h"
#include "../abi/pin.h"
#include "../lanes/collect.h"
#include "clock.h"

#define FAC_ID 1
#define NUM_EVENTS_MAX 64
/* About the module's 4 ms, for a counter of a few GHz */
#define DEADLINE_CYCLES 10000000

struct instant {
	u64 cycles, ns;
};

static int fd = -1;
static u8 enable[NUM_EVENTS_MAX];
static u32 num_events;
static struct ltt_lane *lane;
static struct instant opened;

static u8 ring[LTT_BUFFER_DEFAULT] __attribute__((aligned(LTT_LANE_SIZE)));
static u8 *pos = ring, *packet_end = ring;
static u64 stored;

static struct instant read_instant(void)
{
	u64 before = counter_read(), ns = clock_ns();

	return (struct instant){ before + (counter_read() - before) / 2, ns };
}

static void make_room(size_t size)
{
	if (pos + sizeof(struct ltt_record) + size + LTT_COLLECT_BLOCK < packet_end)
		return;
	pos = packet_end == ring + sizeof(ring) ? ring : packet_end;
	packet_end = pos + LTT_PACKET_MAX;
}

static bool select_facility(struct ltt_collect *collect, u32 fac_id)
{
	static const unsigned long all = ~0UL;

	collect->num_events = num_events;
	collect->wanted = &all;
	return fac_id == FAC_ID;
}

static size_t reserve_record(struct ltt_collect *collect, size_t size, u64 time)
{
	pos = collect->pos;
	make_room(size);
	collect->pos = pos;
	return packet_end - pos - LTT_COLLECT_BLOCK;
}

static void close_lane(void)
{
	struct instant now = read_instant();
	struct ltt_collect collect = {
		.lane = (const u8 *)lane,
		.end = lane->head,
		.cycles = opened.cycles,
		.rate = ((now.ns - opened.ns) << 32) / (now.cycles - opened.cycles),
		.opened = opened.ns,
		.earliest = opened.ns,
		.latest = now.ns,
		.pos = pos,
	};

	if (!ltt_collect(&collect, sizeof(*lane), select_facility, reserve_record))
		errx(1, "the lane is malformed");
	pos = collect.pos;
	stored += collect.stored;
}

static void open_lane(void)
{
	opened = read_instant();
	*lane = (struct ltt_lane){ sizeof(*lane), LTT_LANE_LIMIT, opened.cycles + DEADLINE_CYCLES };
}

static void write_by_call(const struct ltt_trace_args *args)
{
	struct ltt_record record = {
		.fac_id = args->fac_id,
		.event_and_size = args->event_id << LTT_RECORD_SIZE_BITS | args->data_size,
	};

	close_lane();
	make_room(args->data_size);
	record.time = clock_ns();
	memcpy(pos, &record, sizeof(record));
	memcpy(pos + sizeof(record), (const void *)(uintptr_t)args->data, args->data_size);
	pos += ltt_lane_length(args->data_size);
	stored++;
	open_lane();
}

static void register_typed(struct ltt_register_typed_args *args)
{
	const struct ltt_facility_info *info = (const void *)(uintptr_t)args->info;

	if (num_events || info->num_events > NUM_EVENTS_MAX)
		errx(1, "the model takes one small facility");
	num_events = info->num_events;
	memset(enable, 1 | LTT_ENABLE_LANE, sizeof(enable));
	args->fac_id = FAC_ID;
	args->enable = (uintptr_t)enable;
}

int ltt_device_fd(void)
{
	return fd;
}

int ltt_device_open(void)
{
	unsigned int cpu = sched_getcpu();
	u8 *lanes = mmap(NULL, (cpu + 1) * LTT_LANE_SIZE, PROT_READ | PROT_WRITE,
			 MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	fd = open("/dev/urandom", O_RDONLY);
	if (fd < 0 || lanes == MAP_FAILED)
		err(1, "cannot set up the model");
	if (!__rseq_size)
		errx(1, "the model needs rseq");
	pin_to_cpu(cpu);
	memset(ring, 1, sizeof(ring));
	ltt_lanes = (struct ltt_lanes){ (uintptr_t)lanes, __rseq_offset, cpu + 1 };
	lane = (struct ltt_lane *)(lanes + cpu * LTT_LANE_SIZE);
	open_lane();
	return 0;
}

int ltt_device_ioctl(unsigned int request, void *args)
{
	if (request == LTT_IOC_TRACE)
		write_by_call(args);
	else if (request == LTT_IOC_REGISTER_TYPED)
		register_typed(args);
	else if (request != LTT_IOC_FEATURES)
		errx(1, "the model has no ioctl %#x", request);
	return 0;
}

static __attribute__((destructor)) void report(void)
{
	FILE *file = fopen(getenv("MODEL_COUNT") ?: "/dev/stderr", "a");

	close_lane();
	if (!file || fprintf(file, "%" PRIu64 "\n", stored) < 0 || fclose(file))
		err(1, "cannot write the count");
}
