// SPDX-License-Identifier: GPL-2.0
/* Lanes through fork, vfork, exec and exit, and when a thread's rights change. */
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "../abi/harness.h"
#include "lanes.h"

#define MANY 2000

static int start_of_self(void)
{
	return start(make_start_lanes(LTT_MODE_DISCARD, 8 << 20));
}

static size_t count_of(const struct log *log, pid_t tid)
{
	size_t count = 0;

	for (size_t i = 0; i < log->count; i++)
		count += log->events[i].thread.tid == (uint32_t)tid;
	return count;
}

TEST(child_has_empty_lanes_of_its_own)
{
	static const uint8_t zeros[LTT_LANE_SIZE];
	int trace = start_of_self();
	struct log *log;
	pid_t child;

	pin_to_cpu(0);
	open_lane();
	write_numbers(10);
	child = spawn();
	if (!child) {
		must(!is_offered() && !memcmp(own_lane(0), zeros, sizeof(zeros)));
		write_numbers(MANY);
		_exit(0);
	}
	ASSERT_EQ(0, wait_for(child));
	log = drain_all_but_warm_up(trace);
	ASSERT_EQ(10, count_of(log, getpid()));
	ASSERT_EQ(MANY, count_of(log, child));
	check_most_by_lane(trace);
}

static void *write_and_end(void *tid)
{
	*(pid_t *)tid = gettid();
	open_lane();
	write_numbers(10);
	return NULL;
}

static void *write_and_exec(void *tid)
{
	write_and_end(tid);
	execl(BUSYBOX, "true", NULL);
	_exit(1);
}

/* In the last case the thread takes over the process's id on the way. */
TEST(last_events_before_exit_or_exec_are_their_threads)
{
	pid_t *tid = shared_memory(sizeof(*tid));
	int trace = start_of_self();

	prctl(PR_SET_NAME, "before");
	for (int round = 0; round < 40; round++) {
		void *(*end)(void *) = round % 2 ? write_and_exec : write_and_end;
		pid_t child = spawn();
		pthread_t thread;
		struct log *log;

		if (!child && round % 4 < 2)
			leave(end(tid));
		if (!child)
			leave(pthread_create(&thread, NULL, end, tid) ||
			      pthread_join(thread, NULL));
		ASSERT_EQ(0, wait_for(child));
		log = drain_all_but_warm_up(trace);
		check_numbers(log, 10);
		ASSERT_EQ(10, count_of(log, *tid));
		ASSERT_EQ(child, log->events[9].thread.pid);
		ASSERT_STREQ("before", log->events[9].thread.comm);
	}
	ASSERT_GT(by_lane(trace), 40 * 10 / 2);
}

static atomic_bool is_over;

/* It keeps CPU 0's lane open, which is the one that a child of vfork() would take for its own. */
static void *keep_lane_open(void *unused)
{
	pin_to_cpu(0);
	while (!is_over) {
		ltt_trace(warm, up);
		for (uint64_t end = now_ns() + 100000; now_ns() < end;)
			continue;
	}
	return unused;
}

static int write_as_sharer(void *unused)
{
	pin_to_cpu(1);
	write_numbers(MANY);
	return !!unused;
}

TEST(task_that_shares_its_parents_rseq_area_writes_by_call)
{
	static char stack[256 << 10] __attribute__((aligned(16)));
	const int flags[] = { CLONE_VM | CLONE_VFORK, CLONE_VM };
	int trace = start_of_self();
	pthread_t thread;

	pin_to_cpu(0);
	ASSERT_EQ(0, pthread_create(&thread, NULL, keep_lane_open, NULL));
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
		struct log *log;
		pid_t child;

		/* The second time, this shows that the bar has been lifted. */
		open_lane();
		child = clone(write_as_sharer, stack + sizeof(stack), flags[i] | SIGCHLD, NULL);
		ASSERT_EQ(0, wait_for(child));
		log = drain_all_but_warm_up(trace);
		check_numbers(log, MANY);
		ASSERT_EQ(MANY, count_of(log, child));
	}
	is_over = true;
	pthread_join(thread, NULL);
}

static long act_write_numbers(long count)
{
	write_numbers(count);
	return 0;
}

static long act_write_and_become_alice(long count)
{
	open_lane();
	write_numbers(count);
	become(ALICE);
	return 0;
}

/* These run in Alice's puppet, where @trace is her descriptor. */
static long act_trace_process(long pid)
{
	struct ltt_start_args args = make_start_lanes(LTT_MODE_DISCARD, 0);

	args.target = pid;
	return call_start(&args);
}

static long act_trace_user(long uid)
{
	struct ltt_start_args args = make_start_lanes(LTT_MODE_DISCARD, 0);

	args.scope = LTT_SCOPE_USER;
	args.target = uid;
	return call_start(&args);
}

static long act_count(long trace)
{
	return count_all(trace);
}

static long act_count_by_lane(long trace)
{
	return by_lane(trace);
}

static long act_drain(long trace)
{
	return drain(trace)->count;
}

static long act_count_lost(long trace)
{
	return get_status(trace).counts.discarded;
}

static long act_close(long trace)
{
	return close(trace);
}

TEST(ordinary_user_has_lanes_in_a_process_scope_and_none_in_a_user_scope)
{
	struct puppet alice = puppet_start_as(ALICE), writer = puppet_start_as(ALICE);
	int trace = puppet_do(alice, act_trace_process, writer.pid);

	puppet_do(writer, act_write_numbers, MANY);
	ASSERT_EQ(MANY, puppet_do(alice, act_count, trace));
	ASSERT_GT(puppet_do(alice, act_count_by_lane, trace), MANY / 2);

	trace = puppet_do(alice, act_trace_user, ALICE);
	puppet_do(writer, act_write_numbers, MANY);
	ASSERT_EQ(MANY, puppet_do(alice, act_count, trace));
	ASSERT_EQ(0, puppet_do(alice, act_count_by_lane, trace));
}

/* The trace had no routes when the lanes were granted. */
TEST(trace_whose_scope_a_writer_enters_gets_all_from_then_on)
{
	struct puppet writer = puppet_start();
	int roots = start_of_self(), trace = act_trace_user(ALICE);

	ASSERT_GE(trace, 0);
	puppet_do(writer, act_write_and_become_alice, MANY);
	check_most_by_lane(roots);
	puppet_do(writer, act_write_numbers, MANY);
	check_numbers(drain_all_but_warm_up(trace), MANY);
	check_most_by_lane(trace);
}

TEST(user_sees_nothing_that_root_wrote_before_becoming_that_user)
{
	struct puppet alice = puppet_start_as(ALICE), writer = puppet_start();
	int roots = start_of_self(), early = puppet_do(alice, act_trace_user, ALICE), late;

	ASSERT_GE(early, 0);
	puppet_do(writer, act_write_and_become_alice, MANY);
	late = puppet_do(alice, act_trace_process, writer.pid);
	ASSERT_GE(late, 0);
	check_most_by_lane(roots);
	ASSERT_EQ(0, puppet_do(alice, act_count, early));
	ASSERT_EQ(0, puppet_do(alice, act_count, late));

	puppet_do(writer, act_write_numbers, 3);
	ASSERT_EQ(3, puppet_do(alice, act_count, late));
}

/* The C library's calls would change all threads. */
static void become_alice_alone(void)
{
	must(!syscall(SYS_setresgid, ALICE, ALICE, ALICE));
	must(!syscall(SYS_setresuid, ALICE, ALICE, ALICE));
}

static pthread_t root_thread;
static sem_t root_may_write;

static void *write_as_root_and_become_alice(void *unused)
{
	sem_wait(&root_may_write);
	open_lane();
	write_numbers(10);
	become_alice_alone();
	return unused;
}

static long act_become_alice_but_for_a_thread(long unused)
{
	must(!sem_init(&root_may_write, 0, 0));
	must_eq(0, pthread_create(&root_thread, NULL, write_as_root_and_become_alice, NULL));
	become_alice_alone();
	return act_set_dumpable(1 + unused);
}

static long act_let_root_write(long unused)
{
	sem_post(&root_may_write);
	return pthread_join(root_thread, NULL) + unused;
}

/* Here the recorder is there already, and the lane is still open when the rights change. */
TEST(events_in_a_lane_whose_thread_became_the_user_are_lost_to_that_user)
{
	struct puppet alice = puppet_start_as(ALICE);
	int roots = start_of_self();
	long lost = 0;

	for (int round = 0; round < 10; round++) {
		struct puppet writer = puppet_start();
		int trace;

		ASSERT_EQ(0, puppet_do(writer, act_become_alice_but_for_a_thread, 0));
		trace = puppet_do(alice, act_trace_process, writer.pid);
		ASSERT_GE(trace, 0);
		ASSERT_EQ(0, puppet_do(writer, act_let_root_write, 0));
		check_numbers(drain_all_but_warm_up(roots), 10);
		ASSERT_EQ(0, puppet_do(alice, act_drain, trace));
		lost += puppet_do(alice, act_count_lost, trace);
		ASSERT_EQ(0, puppet_do(alice, act_close, trace));
		puppet_end(writer);
	}
	ASSERT_GT(lost, 0);
}
