// SPDX-License-Identifier: GPL-2.0
/* Reading large buffers from inside a small memory cgroup. LTT_BUFFER_MB sets how large. */
#include <sys/sysinfo.h>

#include "harness.h"

#define CGROUP "ltt-small"
#define CGROUP_KB 2048
#define EVENT_WORDS 4000

/* clang-format off */
FIXTURE(small_cgroup) {};
FIXTURE_VARIANT(small_cgroup) { uid_t owner; };
FIXTURE_VARIANT_ADD(small_cgroup, root) { 0 };
FIXTURE_VARIANT_ADD(small_cgroup, user) { ALICE };
/* clang-format on */

FIXTURE_SETUP(small_cgroup)
{
	use_private_tmp();
	close(make_cgroup(CGROUP));
	limit_cgroup(CGROUP, CGROUP_KB);
}

FIXTURE_TEARDOWN(small_cgroup)
{
	remove_cgroup(CGROUP);
}

/* In memory that the test shares with its writers. */
static struct {
	atomic_int wrapped;
	atomic_uint id;
	atomic_bool enough;
} * writers;

static uint32_t buffer_size(void)
{
	return atoi(getenv("LTT_BUFFER_MB") ?: "4") << 20;
}

/* The trace is @owner's, and the caller is root again afterwards. */
static int start_for(uid_t owner)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, owner);
	int trace;

	args.mode = LTT_MODE_OVERWRITE;
	args.buffer_size = buffer_size();
	must(!setresgid(owner, owner, 0) && !setresuid(owner, owner, 0));
	trace = start(args);
	must(!setresuid(0, 0, 0) && !setresgid(0, 0, 0));
	return trace;
}

/* Each word of an event is its number, so that a torn one shows. */
static void write_until_told(void)
{
	static uint32_t words[EVENT_WORDS];
	const uint32_t id = hold("large"), lap = buffer_size() / sizeof(words);

	writers->id = id;
	for (uint32_t number = 0; !writers->enough; number++) {
		for (int i = 0; i < EVENT_WORDS; i++)
			words[i] = number;
		must_eq(0, call_trace(id, 0, words, sizeof(words)));
		writers->wrapped += number == lap;
	}
}

static void start_writers(uid_t uid, int cpus)
{
	writers = shared_memory(sizeof(*writers));
	for (int cpu = 0; cpu < cpus; cpu++) {
		if (spawn())
			continue;
		become(uid);
		must(!prctl(PR_SET_PDEATHSIG, SIGKILL));
		pin_to_cpu(cpu);
		write_until_told();
		_exit(0);
	}
	eventually(writers->wrapped == cpus);
}

static void stop_writers(void)
{
	writers->enough = true;
	eventually(reap_children());
}

/* Closes @fd, and returns how many events it had. */
static size_t read_whole_events(int fd)
{
	struct log log = {};
	size_t count;

	must(fd >= 0);
	log_read(&log, fd);
	close(fd);
	for (count = 0; count < log.count; count++) {
		const struct event *event = &log.events[count];

		must_eq(event_word(log.events, 0) + count, event_word(event, 0));
		must_eq(EVENT_WORDS * sizeof(uint32_t), event->size);
		must(!memcmp(event->data, event->data + sizeof(uint32_t),
			     event->size - sizeof(uint32_t)));
	}
	log_free(&log);
	return count;
}

TEST_F(small_cgroup, holds_a_snapshot_and_a_consumer_of_every_cpu_while_writers_wrap)
{
	const int trace = start_for(variant->owner), cpus = get_nprocs();
	static int snapshots[LOG_CPUS_MAX], consumers[LOG_CPUS_MAX];

	start_writers(variant->owner, cpus);
	move_to_cgroup(CGROUP, getpid());
	for (int cpu = 0; cpu < cpus; cpu++) {
		snapshots[cpu] = call_buffer(trace, cpu, LTT_READ_SNAPSHOT);
		consumers[cpu] = call_buffer(trace, cpu, LTT_READ_DRAIN);
	}
	move_to_cgroup("", getpid());
	stop_writers();

	for (int cpu = 0; cpu < cpus; cpu++) {
		EXPECT_GT(read_whole_events(snapshots[cpu]), 0);
		EXPECT_GT(read_whole_events(consumers[cpu]), 0);
	}
}

static long vmalloc_kb(void)
{
	return read_number("/proc/meminfo", "VmallocUsed:");
}

TEST(stopped_trace_is_read_with_no_copy)
{
	int trace, snapshot, consumer;
	struct ltt_counts counts;
	long before;

	/* Anything smaller may come from kmalloc(), where it would be harder to see. */
	setenv("LTT_BUFFER_MB", "8", 0);
	trace = start_for(0);
	start_writers(0, 1);
	stop_writers();
	stop(trace);
	counts = get_status(trace).counts;

	before = vmalloc_kb();
	snapshot = call_buffer(trace, 0, LTT_READ_SNAPSHOT);
	consumer = call_buffer(trace, 0, LTT_READ_DRAIN);
	EXPECT_LT(vmalloc_kb() - before, (long)(buffer_size() >> 11));

	/* The snapshot keeps its packets and their definition, though they have been consumed. */
	ASSERT_EQ(counts.buffered, read_whole_events(consumer));
	ASSERT_EQ(counts.buffered, get_status(trace).counts.read);
	ASSERT_EQ(counts.overwritten, get_status(trace).counts.overwritten);
	for (int i = 0; i < 2; i++)
		ASSERT_TRUE(trace_describes(trace, writers->id));
	ASSERT_EQ(counts.buffered, read_whole_events(snapshot));
}
