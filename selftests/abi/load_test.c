// SPDX-License-Identifier: GPL-2.0
/* Many writers at once, some of them killed, and readers that race with them. */
#include <poll.h>

#include "harness.h"

WAYS_FIXTURE

#define WORDS_MAX 80

static uint32_t sealed_count(uint32_t number)
{
	return number % 16 ? 4 : 2 + number / 16 % (WORDS_MAX - 1);
}

static uint32_t sealed_word(uint32_t writer, uint32_t number, uint32_t index)
{
	return writer * 0x9e3779b1 + number * 31 + index;
}

/* A payload in which every word depends on the first two, so that a torn one shows. */
static int write_sealed(uint32_t id, uint32_t writer, uint32_t number)
{
	uint32_t words[WORDS_MAX] = { writer, number };
	uint32_t count = sealed_count(number);

	for (uint32_t i = 2; i < count; i++)
		words[i] = sealed_word(writer, number, i);
	return call_trace(id, 0, words, count * sizeof(*words));
}

/* Returns the writer, and sets the number. */
static uint32_t unseal(const struct event *event, uint32_t *number)
{
	uint32_t writer = event_word(event, 0);

	*number = event_word(event, 1);
	must_eq(sealed_count(*number), event->size / 4);
	for (uint32_t i = 2; i < event->size / 4; i++)
		must_eq(sealed_word(writer, *number, i), event_word(event, i));
	return writer;
}

#define THREADS 8
#define EVENTS_EACH 2500

static struct {
	uint32_t id, events_each;
	atomic_uint next_writer, finished, lost;
	atomic_bool should_stop;
	pid_t tids[THREADS];
	pthread_t threads[THREADS];
} crowd;

static void *write_in_crowd(void *unused)
{
	uint32_t writer = crowd.next_writer++;

	crowd.tids[writer] = gettid();
	for (uint32_t number = 0; number < crowd.events_each && !crowd.should_stop; number++) {
		int err = write_sealed(crowd.id, writer, number);

		must(!err || err == -ENOBUFS);
		crowd.lost += !!err;
	}
	crowd.finished++;
	return unused;
}

static void start_crowd(int threads, uint32_t events_each)
{
	crowd.id = hold("crowd");
	crowd.events_each = events_each;
	for (int i = 0; i < threads; i++)
		must_eq(0, pthread_create(&crowd.threads[i], NULL, write_in_crowd, NULL));
}

/* Each thread's events must be whole, its own, and in order. */
static void check_crowd(const struct log *log)
{
	uint32_t next[THREADS] = {};

	for (size_t i = 0; i < log->count; i++) {
		uint32_t number, writer = unseal(&log->events[i], &number);

		must_eq(crowd.tids[writer], log->events[i].thread.tid);
		must(number >= next[writer]);
		next[writer] = number + 1;
	}
}

/* Follows the trace while the crowd writes. */
static void record_crowd(struct log *log, enum ltt_mode mode)
{
	struct ltt_start_args args = make_start_self(mode, LTT_BUFFER_MIN);
	const uint32_t num_cpus = get_features().num_cpus;
	struct ltt_counts counts;
	int trace;

	args.block_ms = LTT_BLOCK_MS_MAX;
	trace = start(args);
	start_crowd(THREADS, EVENTS_EACH);
	while (crowd.finished < THREADS) {
		poll(&(struct pollfd){ trace, POLLIN, 0 }, 1, 20);
		for (uint32_t cpu = 0; cpu < num_cpus; cpu++) {
			int fd = call_buffer(trace, cpu, LTT_READ_FOLLOW);

			log_read(log, fd);
			close(fd);
		}
	}
	log_collect(log, trace, LTT_READ_DRAIN);

	check_crowd(log);
	counts = get_status(trace).counts;
	must_eq(log->count, counts.read);
	must_eq(log->skipped, counts.overwritten);
	must_eq(log->discarded, counts.discarded);
	must_eq(crowd.lost, counts.discarded);
	must_eq(THREADS * EVENTS_EACH, log->count + log->skipped + log->discarded);
}

TEST_F(ways, block_loses_nothing)
{
	static struct log log;

	record_crowd(&log, LTT_MODE_BLOCK);
	ASSERT_EQ(THREADS * EVENTS_EACH, log.count);
}

TEST_F(ways, discard_counts_every_loss)
{
	static struct log log;

	record_crowd(&log, LTT_MODE_DISCARD);
	ASSERT_EQ(0, log.skipped);
}

TEST_F(ways, overwrite_counts_every_loss)
{
	static struct log log;

	record_crowd(&log, LTT_MODE_OVERWRITE);
	ASSERT_EQ(0, log.discarded);
}

TEST(snapshots_of_a_wrapping_buffer_are_whole)
{
	int trace = start(make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN));
	static struct log log;

	start_crowd(2, UINT32_MAX);
	eventually(get_status(trace).counts.overwritten);
	for (int i = 0; i < 100; i++) {
		log_collect(&log, trace, LTT_READ_SNAPSHOT);
		ASSERT_GT(log.count, 0);
		check_crowd(&log);
		for (size_t j = 0; j < log.count; j++)
			must(log.events[j].thread.comm[0]);
		log_free(&log);
	}
	crowd.should_stop = true;
	eventually(crowd.finished == 2);
	ASSERT_EQ(0, get_status(trace).counts.read);
}

/* Kills a writer at a random moment, and checks that the trace has all it was promised. */
static void kill_one_writer(int trace, uint32_t id, uint32_t writer, atomic_uint *committed)
{
	uint32_t moment = random() % 40;
	struct log *log;
	pid_t pid;

	*committed = 0;
	pid = spawn();
	if (!pid) {
		/* It ends well before the buffer could fill. */
		while (*committed < 400 && !write_sealed(id, writer, *committed))
			++*committed;
		pause();
	}
	while (*committed < moment)
		sched_yield();
	kill(pid, SIGKILL);
	must_eq(-SIGKILL, wait_for(pid));

	/* The signal may have come between the call's return and the count. */
	log = drain(trace);
	must(log->count == *committed || log->count == *committed + 1);
	for (size_t i = 0; i < log->count; i++) {
		uint32_t number;

		must_eq(writer, unseal(&log->events[i], &number));
		must_eq(i, number);
		must_eq(pid, log->events[i].thread.pid);
	}
}

TEST(events_of_1000_killed_writers_survive)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, 256 << 10));
	atomic_uint *committed = shared_memory(sizeof(*committed));
	uint32_t id = hold("killed");

	way_in = has_syscalls() ? BY_SYSCALL : BY_DEVICE;
	for (uint32_t writer = 0; writer < 1000; writer++)
		kill_one_writer(trace, id, writer, committed);
	ASSERT_EQ(0, get_status(trace).counts.discarded);
	ASSERT_EQ(1, facility_refs(id));
}

/* Forks children that each write once, when *@started says that the trace has begun. */
static __attribute__((noreturn)) void fork_until_started(uint32_t id, atomic_bool *started)
{
	int children = 0;

	for (; !*started && children < 100; children++) {
		if (!spawn()) {
			eventually(*started);
			leave(write_number(id, 0));
		}
	}
	for (int i = 0; i < children; i++)
		must(wait(NULL) > 0);
	_exit(children);
}

static void *idle(void *unused)
{
	pause();
	return unused;
}

/* Returns a process with so many threads that a fork can begin while a start walks them. */
static pid_t spawn_crowd(void)
{
	atomic_bool *complete = shared_memory(sizeof(*complete));
	pid_t crowd = spawn();
	pthread_t thread;

	if (!crowd) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		for (int i = 0; i < 300; i++)
			must_eq(0, pthread_create(&thread, NULL, idle, NULL));
		*complete = true;
		pause();
	}
	eventually(*complete);
	return crowd;
}

TEST(children_forked_while_a_trace_starts_are_in_it)
{
	atomic_bool *started = shared_memory(sizeof(*started));
	pid_t crowd = spawn_crowd();
	uint32_t id = hold("newborn");

	for (int round = 0; round < 20; round++) {
		pid_t parent;
		int trace;

		*started = false;
		parent = spawn();
		if (!parent)
			fork_until_started(id, started);
		usleep(random() % 5000);
		trace = start(make_start(LTT_SCOPE_PROCESS, parent));
		*started = true;
		ASSERT_EQ(wait_for(parent), count_all(trace));
		close(trace);
	}
	kill(crowd, SIGKILL);
}

#define FIRSTS 200

static struct {
	uint32_t ids[FIRSTS];
	atomic_uint written;
} firsts;

static void *write_each_once(void *unused)
{
	for (int i = 0; i < FIRSTS && !write_number(firsts.ids[i], 0); i++)
		firsts.written++;
	return unused;
}

/* Where the kernel allows, this preempts the writer between one trace and the next. */
static __attribute__((noreturn)) void unmap_under_a_writer(void)
{
	struct ltt_facility_info info = make_info("first");
	void *area = (void *)hold_typed("area", "event").enable;
	pthread_t thread;

	for (info.checksum = 0; info.checksum < FIRSTS; info.checksum++)
		must_eq(0, call_register(&info, &firsts.ids[info.checksum]));
	pin_to_cpu(0);
	must_eq(0, pthread_create(&thread, NULL, write_each_once, NULL));
	must(!sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	eventually(firsts.written);
	must(!munmap(area, 64 << 10));
	pthread_join(thread, NULL);
	_exit(0);
}

TEST(event_that_races_with_unmapping_keeps_its_definition)
{
	int trace = -1;

	for (int i = 0; i < 8; i++)
		trace = start(make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN));
	for (int round = 0; round < 6; round++) {
		pid_t child = spawn();
		struct log *log;

		if (!child)
			unmap_under_a_writer();
		ASSERT_EQ(0, wait_for(child));
		log = drain(trace);
		ASSERT_GT(log->count, 0);
		ASSERT_TRUE(trace_describes(trace, log->events[log->count - 1].fac_id));
	}
}
