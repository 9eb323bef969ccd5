// SPDX-License-Identifier: GPL-2.0
/*
 * Workers do at random all that opens, shuts, collects or frees a lane.
 * LTT_SEED repeats their choices, and LTT_STRESS_SECONDS sets how long it runs.
 */
#include <spawn.h>

#include "../abi/harness.h"
#include "lanes.h"

#define WORKERS 4

/* What the workers share. Only processes that are never killed write lane:number. */
static struct tally {
	atomic_ullong counted;
	atomic_uint steps;
	atomic_bool done;
} * tally;

static int worker;

static uint32_t below(uint32_t limit)
{
	return random() % limit;
}

static void step_write(void)
{
	uint32_t count = below(2000);

	write_numbers(count);
	tally->counted += count;
}

static void *write_in_thread(void *unused)
{
	step_write();
	return unused;
}

static void write_uncounted(void)
{
	for (uint32_t count = below(500); count; count--)
		ltt_trace(warm, up);
}

static void *write_for_ever(void *unused)
{
	for (;;)
		write_uncounted();
	return unused;
}

static void leave_a_thread_writing(void)
{
	pthread_t thread;

	must_eq(0, pthread_create(&thread, NULL, write_for_ever, NULL));
}

/* Runs @work in a child, which ends with whatever is in its lanes. */
static void in_child(void (*work)(void))
{
	pid_t child = spawn();

	if (!child) {
		work();
		_exit(0);
	}
	must_eq(0, wait_for(child));
}

static void change_identity(void)
{
	step_write();
	prctl(PR_SET_NAME, "renamed");
	step_write();
	become(ALICE);
	step_write();
}

static void exec_beside_a_writer(void)
{
	leave_a_thread_writing();
	step_write();
	execl(BUSYBOX, "true", NULL);
	_exit(1);
}

static void spawn_between_writes(void)
{
	pid_t child;

	step_write();
	must_eq(0, posix_spawn(&child, BUSYBOX, NULL, NULL, (char *[]){ "true", NULL }, environ));
	step_write();
	must_eq(0, wait_for(child));
}

static void register_beside_a_writer(void)
{
	char name[16];

	leave_a_thread_writing();
	for (int i = 0; i < 3; i++) {
		sprintf(name, "any%u", below(50));
		hold_typed(name, "a b");
		step_write();
	}
}

static void unmap_lanes(void)
{
	step_write();
	must(!munmap(own_lane(0), get_features().num_cpus * LTT_LANE_SIZE));
	step_write();
}

static void step_child(void)
{
	static void (*const works[])(void) = {
		change_identity,	  exec_beside_a_writer, spawn_between_writes,
		register_beside_a_writer, unmap_lanes,
	};
	static unsigned int next;

	in_child(works[next++ % ARRAY_SIZE(works)]);
}

static void step_threads(void)
{
	pthread_t threads[3];

	for (size_t i = 0; i < ARRAY_SIZE(threads); i++)
		must_eq(0, pthread_create(&threads[i], NULL, write_in_thread, NULL));
	for (size_t i = 0; i < ARRAY_SIZE(threads); i++)
		pthread_join(threads[i], NULL);
}

static void step_kill(void)
{
	pid_t child = spawn();

	if (!child)
		leave_a_thread_writing();
	while (!child) {
		write_uncounted();
		if (!below(8))
			close(start(make_start_lanes(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN)));
	}
	usleep(below(30000));
	kill(child, SIGKILL);
	must_eq(-SIGKILL, wait_for(child));
}

/* A trace of this worker alone, whose counts are therefore known. One in four allows no lanes. */
static void step_own_trace(void)
{
	struct ltt_start_args args = make_start_lanes(below(3), LTT_BUFFER_MIN << below(3));
	static struct log log;
	uint32_t written = 0;
	int trace;

	args.block_ms = 1;
	args.flags = below(4) ? args.flags : 0;
	set_rules(&args, "+lane:sealed");
	trace = start(args);
	for (int i = below(4); i >= 0; i--) {
		for (uint32_t count = below(500); count; count--)
			write_sealed(worker, written++);
		log_collect(&log, trace, LTT_READ_DRAIN);
	}
	for (size_t i = 0; i < log.count; i++)
		must_eq(worker, unseal(&log.events[i]).writer);
	must_eq(written, log.count + log.skipped + log.discarded);
	must_eq(written, count_all(trace));
	log_free(&log);
	close(trace);
}

/* A named trace of everything, which any worker may start, read or stop */
static void step_shared_trace(void)
{
	struct ltt_start_args args = make_start_lanes(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN);
	static struct log log;
	int trace, fd;

	args.scope = below(2) ? LTT_SCOPE_ALL : LTT_SCOPE_USER;
	args.target = 0;
	strcpy(args.name, "shared");
	trace = call_start(&args);
	if (trace == -EEXIST)
		trace = call_open(args.name, 0, 0);
	if (trace == -ENOENT)
		return;
	must(trace >= 0);

	if (!below(4))
		stop(trace);
	fd = call_buffer(trace, below(get_features().num_cpus), LTT_READ_SNAPSHOT);
	must(fd >= 0 || fd == -EBUSY);
	if (fd >= 0) {
		log_read(&log, fd);
		log_free(&log);
		close(fd);
	}
	close(trace);
}

static void step_hotplug(void)
{
	if (worker || below(4))
		return;
	set_cpu_online(1, false);
	step_own_trace();
	set_cpu_online(1, true);
}

static __attribute__((noreturn)) void work(void)
{
	static void (*const steps[])(void) = {
		step_write,	step_child,	   step_child,	 step_child,
		step_child,	step_child,	   step_kill,	 step_threads,
		step_own_trace, step_shared_trace, step_hotplug,
	};

	/* Every step comes up at least once, however slow the machine. */
	for (size_t i = 0; i < ARRAY_SIZE(steps) || !tally->done; i++) {
		steps[i < ARRAY_SIZE(steps) ? i : below(ARRAY_SIZE(steps))]();
		tally->steps++;
	}
	_exit(0);
}

TEST(counts_add_up)
{
	const unsigned int seed = strtoul(getenv("LTT_SEED") ?: "1", NULL, 0);
	const uint64_t end = now_ns() + atoi(getenv("LTT_STRESS_SECONDS") ?: "4") * 1000000000ULL;
	struct ltt_start_args args = make_start_lanes(LTT_MODE_OVERWRITE, 256 << 10);
	pid_t workers[WORKERS];
	uint64_t read = 0;
	int audit, shared;

	tally = shared_memory(sizeof(*tally));
	set_rules(&args, "+lane:number");
	audit = start(args);
	for (worker = 0; worker < WORKERS; worker++) {
		workers[worker] = spawn();
		if (!workers[worker]) {
			srandom(seed * WORKERS + worker);
			work();
		}
	}

	for (; now_ns() < end; usleep(100000))
		read += drain(audit)->count;
	tally->done = true;
	for (int i = 0; i < WORKERS; i++)
		ASSERT_EQ(0, wait_for(workers[i]));
	shared = call_open("shared", 0, 0);
	if (shared >= 0)
		stop(shared);

	read += drain(audit)->count;
	ASSERT_EQ(read, get_status(audit).counts.read);
	ASSERT_EQ(0, get_status(audit).counts.discarded);
	ASSERT_EQ(tally->counted, count_all(audit));
	check_most_by_lane(audit);
	TH_LOG("seed %u: %u steps", seed, tally->steps);
}
