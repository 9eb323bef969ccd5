// SPDX-License-Identifier: GPL-2.0
/* An event that goes by lane is the one that a call would have given. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "../abi/harness.h"
#include "lanes.h"

#define SIZE_MAX_TRIED (LTT_LANE_PAYLOAD_MAX + 40)

/* clang-format off */
LTT_EVENT(kinds, mixed, LTT_ARGS(const char *text, const uint16_t *list, size_t count),
	  ltt_u8(first, 1), ltt_string(text, text), ltt_sequence(list, uint16_t, list, count),
	  ltt_u16(middle, 2), ltt_array(array, uint16_t, list, 3), ltt_u32(last, 3))
LTT_EVENT(kinds, counted, LTT_ARGS(const char *text, size_t count), ltt_text(text, text, count))
LTT_EVENT(kinds, strings, LTT_ARGS(const char *text), ltt_string(a, text), ltt_string(b, text),
	  ltt_string(c, text), ltt_string(d, text), ltt_string(e, text), ltt_string(f, text),
	  ltt_string(g, text), ltt_u8(h, 4))
/* clang-format on */

static int start_with_lane(void)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 8 << 20));

	open_lane();
	return trace;
}

/* Each payload ends where the memory does, so that reading past it would crash. */
TEST(payloads_of_every_size_arrive_whole)
{
	uint8_t *end = bad_address();
	int trace = start_with_lane();
	struct log *log;

	for (int i = 1; i <= SIZE_MAX_TRIED; i++)
		end[-i] = 1 + i % 251;
	for (size_t size = 0; size <= SIZE_MAX_TRIED; size++)
		ASSERT_EQ(0, ltt_emit(SITE(lane, number), end - size, size));

	log = drain_all_but_warm_up(trace);
	ASSERT_EQ(SIZE_MAX_TRIED + 1, log->count);
	for (size_t size = 0; size <= SIZE_MAX_TRIED; size++) {
		ASSERT_EQ(size, log->events[size].size);
		ASSERT_EQ(0, memcmp(log->events[size].data, end - size, size));
	}
	check_most_by_lane(trace);
}

static void write_kinds(void)
{
	static uint16_t list[SIZE_MAX_TRIED];
	char *end = (char *)bad_address() - 1;

	for (int i = 1; i <= SIZE_MAX_TRIED; i++) {
		end[-i] = 'a' + i % 26;
		list[i - 1] = i;
	}
	for (size_t size = 0; size <= SIZE_MAX_TRIED; size += 1 + size / 40) {
		ltt_trace(kinds, mixed, end - size, list, size % 50);
		ltt_trace(kinds, mixed, "", list, size / 2);
		ltt_trace(kinds, counted, end - size / 2, size);
		ltt_trace(kinds, strings, end - size / 7);
	}
	ltt_trace(kinds, mixed, NULL, list, 1);
	ltt_trace(kinds, mixed, "null", NULL, 1);
	ltt_trace(kinds, mixed, "negative", list, -1);
}

TEST(strings_and_lists_are_as_by_call)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, 0));
	static struct log called;
	struct log *log;

	write_kinds();
	log_collect(&called, trace, LTT_READ_DRAIN);
	close(trace);

	trace = start_with_lane();
	write_kinds();
	log = drain_all_but_warm_up(trace);
	ASSERT_EQ(called.count, log->count);
	for (size_t i = 0; i < log->count; i++) {
		ASSERT_EQ(called.events[i].id, log->events[i].id);
		ASSERT_EQ(called.events[i].size, log->events[i].size);
		ASSERT_EQ(0,
			  memcmp(called.events[i].data, log->events[i].data, log->events[i].size));
		ASSERT_EQ(0, memcmp(&called.events[i].thread, &log->events[i].thread,
				    sizeof(struct ltt_thread)));
	}
	check_most_by_lane(trace);
}

TEST(calls_and_lanes_keep_their_order)
{
	static const uint32_t large[LTT_PAYLOAD_MAX / 4];
	uint32_t untyped = hold("untyped");
	int trace = start_with_lane();
	struct log *log;

	for (uint32_t i = 0; i < 1000; i++) {
		if (i % 100 == 50)
			must_eq(0, call_trace(untyped, 0, large, sizeof(large)));
		else if (i % 5)
			ltt_trace(lane, number, i);
		else
			must_eq(0, write_number(untyped, i));
	}
	log = drain_all_but_warm_up(trace);
	ASSERT_EQ(1000, log->count);
	for (uint32_t i = 0; i < 1000; i++)
		ASSERT_EQ(i % 100 == 50 ? 0 : i, event_word(&log->events[i], 0));
	check_most_by_lane(trace);
}

static void *rename_first_thread(void *unused)
{
	write_text("/proc/self/comm", "by-another");
	return unused;
}

TEST(new_name_or_cgroup_shows_at_the_next_event)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	const char *const names[] = { "first", "second", "by-another", "by-another" };
	struct stat cgroup;

	use_private_tmp();
	ASSERT_EQ(0, fstat(make_cgroup("ltt-lanes"), &cgroup));
	/* A switch would hide a missing probe, and may come at any time, so this repeats. */
	for (int round = 0; round < 20; round++) {
		struct event *events;
		pthread_t thread;

		prctl(PR_SET_NAME, "first");
		open_lane();
		ltt_trace(lane, number, 0);
		prctl(PR_SET_NAME, "second");
		ltt_trace(lane, number, 1);
		open_lane();
		ASSERT_EQ(0, pthread_create(&thread, NULL, rename_first_thread, NULL));
		while (pthread_tryjoin_np(thread, NULL))
			continue;
		ltt_trace(lane, number, 2);
		move_to_cgroup("ltt-lanes", getpid());
		ltt_trace(lane, number, 3);
		move_to_cgroup("", getpid());

		events = drain_all_but_warm_up(trace)->events;
		for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
			ASSERT_STREQ(names[i], events[i].thread.comm);
			ASSERT_EQ(i == 3, events[i].thread.cgroup_id == cgroup.st_ino);
		}
	}
	remove_cgroup("ltt-lanes");
}

#define NUMBERS_IN_PACKETS 10000

static atomic_int rounds_begun, rounds_written;

/* It keeps CPU 1 to itself, and so the kernel keeps what it knows of it. */
static void *write_when_told(void *unused)
{
	pin_to_cpu(1);
	prctl(PR_SET_NAME, "worker");
	for (; rounds_written < 2; rounds_written++) {
		while (rounds_begun == rounds_written)
			continue;
		/* These fill a packet, so that a lane begins the next. */
		write_numbers(NUMBERS_IN_PACKETS);
	}
	return unused;
}

TEST(new_name_of_the_process_shows_in_the_next_packet)
{
	const char *const names[] = { "first", "second" };
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	pthread_t thread;
	struct log *log;

	pin_to_cpu(0);
	open_lane();
	ASSERT_EQ(0, pthread_create(&thread, NULL, write_when_told, NULL));
	for (int round = 0; round < 2; round++) {
		prctl(PR_SET_NAME, names[round]);
		rounds_begun++;
		eventually(rounds_written == rounds_begun);
		log = drain_all_but_warm_up(trace);
		check_numbers(log, NUMBERS_IN_PACKETS);
		ASSERT_STREQ(names[round], log->events[log->count - 1].process.comm);
	}
}

/* The long pauses pass the lane's deadline, and the longest the low half of a time. */
TEST(time_lies_within_the_call_however_long_the_thread_has_run)
{
	static const uint32_t pauses_us[] = {
		0, 1, 30, 500, 3000, 0, 20000, 0, 4400000, 0, 100, 0
	};
	uint64_t after[ARRAY_SIZE(pauses_us)];
	int trace = start_with_lane();
	struct log *log;

	for (size_t i = 0; i < ARRAY_SIZE(pauses_us); i++) {
		for (uint64_t end = now_ns() + 1000ULL * pauses_us[i]; now_ns() < end;)
			continue;
		write_sealed(0, i);
		after[i] = now_ns();
	}
	log = drain_all_but_warm_up(trace);
	ASSERT_EQ(ARRAY_SIZE(pauses_us), log->count);
	for (size_t i = 0; i < log->count; i++) {
		check_not_after(unseal(&log->events[i]).before, log->events[i].time);
		check_not_after(log->events[i].time, after[i]);
	}
	ASSERT_GT(by_lane(trace), 0);
}

enum look {
	STATUS,
	DRAIN,
	SNAPSHOT,
	FLUSH,
	STOP
};

static uint64_t look_at(int trace, enum look look)
{
	static struct log log;

	log_free(&log);
	if (look == STATUS)
		return get_status(trace).counts.buffered;
	if (look == FLUSH)
		flush(trace);
	if (look == STOP)
		stop(trace);
	log_collect(&log, trace,
		    look == DRAIN    ? LTT_READ_DRAIN :
		    look == SNAPSHOT ? LTT_READ_SNAPSHOT :
				       LTT_READ_FOLLOW);
	return log.count;
}

/* The writer stays on its CPU, so only the reader can have collected its lane. */
TEST(every_way_of_looking_finds_what_is_in_another_cpus_lane)
{
	atomic_int *written = shared_memory(sizeof(*written));
	struct ltt_start_args args = make_start_lanes(LTT_MODE_DISCARD, 0);

	pin_to_cpu(0);
	for (enum look look = STATUS; look <= STOP; look++) {
		int trace = start(args), count;
		pid_t child;

		*written = 0;
		child = spawn();
		if (!child) {
			pin_to_cpu(1);
			write_numbers(500);
			for (*written = 500;;)
				continue;
		}
		eventually((count = *written));
		EXPECT_EQ(count, look_at(trace, look));
		check_most_by_lane(trace);
		kill(child, SIGKILL);
		wait_for(child);
		close(trace);
	}
}

TEST(closed_descriptors_lose_nothing)
{
	int trace = dup2(start_with_lane(), 100), original = 3;

	for (uint32_t i = 0; i < 3000; i++) {
		if (i % 200 == 0)
			ASSERT_EQ(0, syscall(SYS_close_range, original, trace - 1, 0));
		ltt_trace(lane, number, i);
	}
	close_device();
	check_numbers(drain_all_but_warm_up(trace), 3000);
	check_most_by_lane(trace);
}

/* A filter that was right for the released library must not kill a program that gets lanes. */
TEST(lanes_need_no_call_but_the_one_that_writes)
{
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 5, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LTT_NR_TRACE_GENERIC, 4, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_ioctl, 0, 2),
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LTT_IOC_TRACE, 1, 0),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = { ARRAY_SIZE(filter), filter };
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	pid_t child = spawn();

	if (!child) {
		ltt_trace(warm, up);
		must(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program));
		write_numbers(3000);
		_exit(0);
	}
	ASSERT_EQ(0, wait_for(child));
	check_numbers(drain_all_but_warm_up(trace), 3000);
	check_most_by_lane(trace);
}
