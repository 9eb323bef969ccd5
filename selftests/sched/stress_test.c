// SPDX-License-Identifier: GPL-2.0
/*
 * Workers switch, fork, exec, die and start traces at random, while a trace of the whole machine,
 * its own reader included, must give each thread a possible history.
 * LTT_SEED repeats their choices, and LTT_STRESS_SECONDS sets how long it runs.
 */
#include "../abi/harness.h"
#include "../lanes/lanes.h"
#include "events.h"

#define WORKERS 4

static struct tally {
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
	static const char large[20000];
	uint32_t id = hold("large");

	for (uint32_t count = below(500); count; count--)
		write_sealed(worker, count);
	for (uint32_t count = below(4); count; count--)
		call_trace(id, 0, large, below(sizeof(large)));
}

static void *nap_and_write(void *unused)
{
	for (int i = below(20); i; i--) {
		usleep(below(500));
		write_sealed(worker, i);
	}
	return unused;
}

static void step_threads(void)
{
	pthread_t threads[3];

	for (size_t i = 0; i < ARRAY_SIZE(threads); i++)
		must_eq(0, pthread_create(&threads[i], NULL, nap_and_write, NULL));
	for (size_t i = 0; i < ARRAY_SIZE(threads); i++)
		pthread_join(threads[i], NULL);
}

static void step_exec(void)
{
	pid_t child = spawn();

	if (!child) {
		if (below(2))
			become(ALICE);
		execl(BUSYBOX, "true", NULL);
		_exit(1);
	}
	must_eq(0, wait_for(child));
}

/* Wake-ups race with the end of the threads that they are for. */
static void step_kill(void)
{
	pid_t child = spawn();

	if (!child) {
		become(ALICE);
		must(!prctl(PR_SET_PDEATHSIG, SIGKILL));
	}
	while (!child)
		step_threads();
	for (int i = below(8); i; i--) {
		kill(child, i % 2 ? SIGCONT : SIGSTOP);
		usleep(below(3000));
	}
	kill(child, SIGKILL);
	must_eq(-SIGKILL, wait_for(child));
}

/* A small trace in any mode, by root or by Alice, whose counts must add up */
static void step_own_trace(void)
{
	struct ltt_start_args args;
	static struct log log;
	pid_t child = spawn();
	int trace;

	if (child) {
		must_eq(0, wait_for(child));
		return;
	}
	if (below(2))
		become(ALICE);
	args = make_start_lanes(below(3), LTT_BUFFER_MIN << below(4));
	args.flags |= LTT_START_SCHED;
	args.block_ms = 1;
	if (args.mode != LTT_MODE_BLOCK && below(2)) {
		args.scope = getuid() ? LTT_SCOPE_USER : LTT_SCOPE_ALL;
		args.target = getuid();
	}
	trace = start(args);
	for (int i = below(3); i >= 0; i--) {
		step_write();
		step_threads();
		log_collect(&log, trace, LTT_READ_DRAIN);
	}
	stop(trace);
	log_collect(&log, trace, LTT_READ_DRAIN);
	must_eq(count_all(trace), log.count + log.skipped + log.discarded);
	_exit(0);
}

static __attribute__((noreturn)) void work(void)
{
	static void (*const steps[])(void) = {
		step_write, step_threads, step_exec, step_kill, step_own_trace,
	};

	/* Every step comes up at least once, however slow the machine. */
	for (size_t i = 0; i < ARRAY_SIZE(steps) || !tally->done; i++) {
		steps[i < ARRAY_SIZE(steps) ? i : below(ARRAY_SIZE(steps))]();
		tally->steps++;
	}
	_exit(0);
}

/* The kernel calls no tracepoint on a CPU that is on its way, so only the counts can be checked. */
static void unplug_while_traced(void)
{
	int trace = start(make_start_sched(LTT_SCOPE_ALL, 0));
	struct log *log;

	set_cpu_online(1, false);
	step_threads();
	set_cpu_online(1, true);
	stop(trace);
	log = drain(trace);
	must_eq(count_all(trace), log->count + log->discarded);
	close(trace);
}

/* Returns how many switches it checked. */
static size_t audit_for_a_while(void)
{
	struct ltt_start_args args = make_start_sched(LTT_SCOPE_ALL, 0);
	static struct log log;
	uint64_t from, until;
	size_t kept = 0;
	int trace;

	args.flags |= LTT_START_LANES;
	args.buffer_size = 32 << 20;
	set_rules(&args, "+lane:sealed");
	trace = start(args);
	from = now_ns();
	do {
		follow(trace, &log);
		until = now_ns();
	} while (until < from + 1000000000);
	stop(trace);
	log_collect(&log, trace, LTT_READ_DRAIN);
	must_eq(count_all(trace), log.count);
	close(trace);

	/* CPUs do not all see a trace start or stop at the same moment. */
	for (size_t i = 0; i < log.count; i++) {
		if (log.events[i].time >= from && log.events[i].time <= until)
			log.events[kept++] = log.events[i];
	}
	log.count = kept;
	kept = check_histories(&log);
	log_free(&log);
	return kept;
}

TEST(every_history_is_possible)
{
	const unsigned int seed = strtoul(getenv("LTT_SEED") ?: "1", NULL, 0);
	const uint64_t end = now_ns() + atoi(getenv("LTT_STRESS_SECONDS") ?: "3") * 1000000000ULL;
	pid_t workers[WORKERS];
	size_t switches = 0;

	tally = shared_memory(sizeof(*tally));
	for (worker = 0; worker < WORKERS; worker++) {
		workers[worker] = spawn_tied();
		if (!workers[worker]) {
			srandom(seed * WORKERS + worker);
			work();
		}
	}
	do {
		switches += audit_for_a_while();
		unplug_while_traced();
	} while (now_ns() < end);
	tally->done = true;
	for (int i = 0; i < WORKERS; i++)
		ASSERT_EQ(0, wait_for(workers[i]));
	ASSERT_GT(switches, 100);
	TH_LOG("seed %u: %u steps, %zu switches", seed, tally->steps, switches);
}
