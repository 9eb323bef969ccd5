// SPDX-License-Identifier: GPL-2.0
/* Many writers on lanes at once, some of them killed, and readers that race with them. */
#include "../abi/harness.h"
#include "lanes.h"

#define THREADS 8
/* The crowd's burst is a quarter more than one CPU's buffer holds. */
#define BUFFER_SIZE (1 << 20)
#define BURST_EACH 4000
#define EVENTS_EACH (4 * BURST_EACH)

static struct {
	uint32_t events_each;
	atomic_uint next_writer, finished, written, allowed_each;
	atomic_bool should_stop;
	pid_t tids[THREADS];
	pthread_t threads[THREADS];
} crowd;

static void *write_in_crowd(void *unused)
{
	uint32_t writer = crowd.next_writer++;

	crowd.tids[writer] = gettid();
	for (uint32_t number = 0; number < crowd.events_each && !crowd.should_stop; number++) {
		while (number >= crowd.allowed_each)
			usleep(1000);
		write_sealed(writer, number);
		crowd.written++;
	}
	crowd.finished++;
	return unused;
}

static void start_crowd(int threads, uint32_t events_each, uint32_t allowed_each)
{
	crowd.events_each = events_each;
	crowd.allowed_each = allowed_each;
	for (int i = 0; i < threads; i++)
		must_eq(0, pthread_create(&crowd.threads[i], NULL, write_in_crowd, NULL));
}

static void confine_crowd(int num_cpus)
{
	cpu_set_t cpus = {};

	while (num_cpus--)
		CPU_SET(num_cpus, &cpus);
	for (int i = 0; i < THREADS; i++)
		must_eq(0, pthread_setaffinity_np(crowd.threads[i], sizeof(cpus), &cpus));
}

/* Each thread's events must be whole, its own, and in order. */
static void check_crowd(const struct log *log)
{
	uint32_t next[THREADS] = {};

	for (size_t i = 0; i < log->count; i++) {
		struct sealed sealed = unseal(&log->events[i]);

		must_eq(crowd.tids[sealed.writer], log->events[i].thread.tid);
		must(sealed.number >= next[sealed.writer]);
		next[sealed.writer] = sealed.number + 1;
	}
}

/*
 * Follows the trace while the crowd writes. A buffer that is nearly full takes only calls,
 * so the crowd writes in bursts, and the reader catches up between them.
 */
static void record_crowd(struct log *log, enum ltt_mode mode)
{
	int trace = start(make_start_lanes(mode, BUFFER_SIZE));
	struct ltt_counts counts;

	/* Every other burst goes unread, on one CPU, so that its buffer is sure to fill. */
	start_crowd(THREADS, EVENTS_EACH, 0);
	for (int burst = 0; burst < EVENTS_EACH / BURST_EACH; burst++) {
		bool is_read = burst % 2 || mode == LTT_MODE_BLOCK;

		confine_crowd(burst % 2 ? 2 : 1);
		crowd.allowed_each += BURST_EACH;
		while (crowd.written < THREADS * crowd.allowed_each) {
			if (is_read)
				follow(trace, log);
			usleep(1000);
		}
		log_collect(log, trace, LTT_READ_DRAIN);
	}

	check_crowd(log);
	counts = get_status(trace).counts;
	must_eq(log->count, counts.read);
	must_eq(log->skipped, counts.overwritten);
	must_eq(log->discarded, counts.discarded);
	must_eq(THREADS * EVENTS_EACH, log->count + log->skipped + log->discarded);
	check_most_by_lane(trace);
}

TEST(block_loses_nothing)
{
	static struct log log;

	record_crowd(&log, LTT_MODE_BLOCK);
	ASSERT_EQ(THREADS * EVENTS_EACH, log.count);
}

TEST(discard_counts_every_loss)
{
	static struct log log;

	record_crowd(&log, LTT_MODE_DISCARD);
	ASSERT_GT(log.discarded, 0);
	ASSERT_EQ(0, log.skipped);
}

TEST(overwrite_counts_every_loss)
{
	static struct log log;

	record_crowd(&log, LTT_MODE_OVERWRITE);
	ASSERT_GT(log.skipped, 0);
	ASSERT_EQ(0, log.discarded);
}

TEST(writer_is_told_of_each_event_that_a_full_buffer_loses)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 256 << 10));
	uint32_t stored = 0;

	pin_to_cpu(0);
	for (uint32_t i = 0; i < 20000; i++)
		stored += !ltt_emit(SITE(lane, number), &i, sizeof(i));
	ASSERT_LT(stored, 20000);
	ASSERT_EQ(20000 - stored, get_status(trace).counts.discarded);
	check_numbers(drain(trace), stored);
	check_most_by_lane(trace);
}

/* It would tell the writer how much others have put in the buffer. */
TEST(limit_does_not_show_how_full_the_buffer_is)
{
	uint32_t usual, limit;

	start(make_start_lanes(LTT_MODE_DISCARD, 256 << 10));
	pin_to_cpu(0);
	do {
		open_lane();
		usual = __atomic_load_n(&own_lane(0)->limit, __ATOMIC_RELAXED);
	} while (!usual);
	for (uint32_t i = 0; !ltt_emit(SITE(lane, number), &i, sizeof(i)); i++) {
		limit = __atomic_load_n(&own_lane(0)->limit, __ATOMIC_RELAXED);
		ASSERT_EQ(usual, limit ?: usual);
	}
}

TEST(snapshots_of_a_wrapping_buffer_are_whole)
{
	int trace = start(make_start_lanes(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN));
	static struct log log;

	start_crowd(2, UINT32_MAX, UINT32_MAX);
	eventually(get_status(trace).counts.overwritten);
	for (int i = 0; i < 100; i++) {
		log_collect(&log, trace, LTT_READ_SNAPSHOT);
		ASSERT_GT(log.count, 0);
		check_crowd(&log);
		log_free(&log);
	}
	crowd.should_stop = true;
	eventually(crowd.finished == 2);
	ASSERT_EQ(0, get_status(trace).counts.read);
	check_most_by_lane(trace);
}

/* Kills a writer at a random moment, and checks that the trace has all it was promised. */
static void kill_one_writer(int trace, uint32_t writer, atomic_uint *committed)
{
	uint32_t moment = random() % 400;
	struct log *log;
	pid_t pid;

	*committed = 0;
	pid = spawn();
	if (!pid) {
		/* It ends well before the buffer could fill, and stays on its CPU. */
		for (; *committed < 1000; ++*committed)
			write_sealed(writer, *committed);
		for (;;)
			continue;
	}
	while (*committed < moment)
		sched_yield();
	kill(pid, SIGKILL);
	must_eq(-SIGKILL, wait_for(pid));

	/* The signal may have come between the call's return and the count. */
	log = drain(trace);
	must(log->count == *committed || log->count == *committed + 1);
	for (size_t i = 0; i < log->count; i++) {
		struct sealed sealed = unseal(&log->events[i]);

		must_eq(writer, sealed.writer);
		must_eq(i, sealed.number);
		must_eq(pid, log->events[i].thread.pid);
	}
}

TEST(events_of_1000_killed_writers_survive)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 256 << 10));
	atomic_uint *committed = shared_memory(sizeof(*committed));

	for (uint32_t writer = 0; writer < 1000; writer++)
		kill_one_writer(trace, writer, committed);
	ASSERT_EQ(0, get_status(trace).counts.discarded);
	check_most_by_lane(trace);
}
