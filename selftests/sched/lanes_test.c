// SPDX-License-Identifier: GPL-2.0
/* The scheduler's events share a ring with lanes, and can come at any point of a write. */
#include <sys/time.h>

#include "../abi/harness.h"
#include "../lanes/lanes.h"
#include "events.h"

#define COUNT 60000

static int start_with_lanes(enum ltt_mode mode, uint32_t buffer_size)
{
	struct ltt_start_args args = make_start_lanes(mode, buffer_size);

	args.flags |= LTT_START_SCHED;
	return start(args);
}

/* Its timer's interrupts wake it on the writer's CPU, but it does not always take that over. */
static void *nap_for_ever(void *unused)
{
	must(!sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){}));
	for (;;)
		usleep(300);
	return unused;
}

static pid_t start_writer(void)
{
	pid_t child = spawn();
	pthread_t thread;

	if (child)
		return child;
	pin_to_cpu(0);
	must_eq(0, pthread_create(&thread, NULL, nap_for_ever, NULL));
	open_lane();
	for (uint32_t number = 0; number < COUNT; number++)
		write_sealed(0, number);
	_exit(0);
}

static void check_written(const struct log *log)
{
	uint32_t next = 0;
	uint64_t last = 0;

	for (size_t i = 0; i < log->count; i++) {
		const struct event *event = &log->events[i];

		if (is_of(event, SITE(lane, sealed))) {
			struct sealed sealed = unseal(event);

			must_eq(next++, sealed.number);
			check_not_after(last, sealed.before);
			check_not_after(sealed.before, event->time);
			last = event->time;
		}
	}
	must_eq(COUNT, next);
}

TEST(events_lie_between_their_threads_switches)
{
	int trace = start_with_lanes(LTT_MODE_DISCARD, 32 << 20);
	struct log *log;

	ASSERT_EQ(0, wait_for(start_writer()));
	stop(trace);
	log = drain(trace);
	check_written(log);
	ASSERT_GT(check_histories(log), 10);
	check_most_by_lane(trace);
}

TEST(block_mode_loses_no_programs_event)
{
	int trace = start_with_lanes(LTT_MODE_BLOCK, 64 << 10);
	pid_t writer = start_writer();
	static struct log log;

	while (process_state(writer) != 'Z')
		follow(trace, &log);
	ASSERT_EQ(0, wait_for(writer));
	stop(trace);
	log_collect(&log, trace, LTT_READ_DRAIN);
	check_written(&log);
	ASSERT_EQ(count_all(trace), log.count + log.discarded);
	ASSERT_GT(by_lane(trace), COUNT / 10);
}

/* A child on CPU 1 that sleeps until a byte comes. Returns where to write that. */
static int start_sleeper(pid_t *child)
{
	int ends[2];

	must(!pipe(ends));
	*child = spawn();
	if (!*child) {
		close(ends[1]);
		pin_to_cpu(1);
		while (read(ends[0], &(char){ 0 }, 1) == 1)
			;
		_exit(0);
	}
	pin_to_cpu(0);
	return ends[1];
}

TEST(waking_another_thread_leaves_the_lane_open)
{
	int trace = start_with_lanes(LTT_MODE_OVERWRITE, 1 << 20), stayed_open = 0;
	pid_t child;
	int fd = start_sleeper(&child);

	for (int i = 0; i < 10; i++) {
		wait_until_off_cpu(child, 'S');
		open_lane();
		ASSERT_EQ(1, write(fd, "", 1));
		stayed_open += is_open();
	}
	ASSERT_EQ(10, stayed_open);
	ASSERT_NE(NULL, find_event(drain(trace), NULL, child, LTT_SCHED_WAKEUP));
}

/* Readers place a loss before the packet that tells of it. */
TEST(a_loss_to_the_lanes_last_slot_lies_between_packets)
{
	struct ltt_start_args args = make_start_lanes(LTT_MODE_DISCARD, 32 << 10);
	struct ltt_packet packet = {};
	uint64_t before = 0;
	uint8_t *bytes;
	char text[64] = "";
	int trace, fd, stat;
	pid_t child;
	size_t size;

	args.flags |= LTT_START_SCHED;
	/* Or the other CPU's buffer would be full first. */
	set_rules(&args, "-linux:o*_cpu");
	trace = start(args);
	fd = start_sleeper(&child);
	sprintf(text, "/proc/%d/stat", child);
	stat = open(text, O_RDONLY);
	/* The lane then stays attached, as nothing takes the CPU and the test never sleeps. */
	ASSERT_EQ(0, sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	open_lane();
	while (!get_status(trace).counts.discarded) {
		do {
			ASSERT_GT(pread(stat, text, sizeof(text) - 1, 0), 0);
		} while (!strstr(text, ") S "));
		before = now_ns();
		ASSERT_EQ(1, write(fd, "", 1));
	}

	bytes = read_all(call_buffer(trace, 0, LTT_READ_DRAIN), &size);
	for (size_t at = 0; at < size && !packet.discarded; at += packet.size)
		memcpy(&packet, bytes + at, sizeof(packet));
	ASSERT_GT(packet.discarded, 0);
	ASSERT_GE(packet.time_begin, before);
}

TEST(another_traces_lane_takes_no_room)
{
	struct ltt_start_args args;
	uint64_t wakeups = 0;
	int trace, fd;
	pid_t child;

	fd = start_sleeper(&child);
	args = make_start_sched(LTT_SCOPE_PROCESS, child);
	args.buffer_size = LTT_BUFFER_MIN;
	set_rules(&args, "-linux:o*_cpu");
	trace = start(args);
	start(make_start_lanes(LTT_MODE_OVERWRITE, 1 << 20));
	while (!get_status(trace).counts.discarded) {
		wait_until_off_cpu(child, 'S');
		open_lane();
		ASSERT_EQ(1, write(fd, "", 1));
		ASSERT_TRUE(is_open());
		wakeups++;
	}
	/* All four packets were filled, and none holds more than 100 wake-ups. */
	ASSERT_GT(wakeups, 3 * 100);
}
