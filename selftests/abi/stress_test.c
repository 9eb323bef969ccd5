// SPDX-License-Identifier: GPL-2.0
/*
 * Workers do everything at random, in rounds between which the module is reloaded.
 * LTT_SEED repeats their choices, and LTT_STRESS_SECONDS sets how long it runs.
 */
#include "harness.h"

#define WORKERS 4
#define ROUND_NS 10000000000ULL

/* What the workers share. Only processes that are never killed write to "counted". */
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

static void write_some(uint32_t id, uint32_t count)
{
	static const char payload[6000];

	while (count--) {
		int err = call_trace(id, 0, payload, below(8) ? below(40) : below(sizeof(payload)));

		must(!err || err == -ENOBUFS);
	}
}

static void step_write(void)
{
	uint32_t count = below(200);

	write_some(hold("counted"), count);
	tally->counted += count;
}

static uint32_t hold_any(void)
{
	char name[16];

	sprintf(name, "any%u", below(50));
	return below(2) ? hold(name) : hold_typed(name, "a b").id;
}

static void step_fork(void)
{
	pid_t child = spawn();

	if (!child) {
		write_some(hold_any(), 20);
		if (below(2))
			become(ALICE);
		step_write();
		_exit(0);
	}
	must_eq(0, wait_for(child));
}

static void step_exec(void)
{
	struct puppet puppet = puppet_start();

	puppet_exec(puppet, "/proc/self/exe");
	puppet_do(puppet, act_write, 0);
	puppet_end(puppet);
}

static void step_kill(void)
{
	pid_t child = spawn();

	while (!child) {
		write_some(hold_any(), 50);
		if (!below(4))
			close(start(make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN)));
	}
	usleep(below(30000));
	kill(child, SIGKILL);
	must_eq(-SIGKILL, wait_for(child));
}

static void *write_while_held(void *id)
{
	int err;

	do {
		err = write_number(*(uint32_t *)id, 0);
	} while (!err || err == -ENOBUFS);
	must_eq(error_not_held(), err);
	return NULL;
}

static void step_unmap(void)
{
	pid_t child = spawn();

	if (!child) {
		struct typed first = hold_typed("first", "a");
		uint32_t id = hold_any();
		pthread_t thread;

		must_eq(0, pthread_create(&thread, NULL, write_while_held, &id));
		usleep(below(5000));
		must(!munmap((void *)first.enable, 64 << 10));
		pthread_join(thread, NULL);
		_exit(0);
	}
	must_eq(0, wait_for(child));
}

/* A trace of a facility that is this worker's alone, whose counts are therefore known. */
static void step_own_trace(void)
{
	const enum ltt_scope_type scopes[] = { LTT_SCOPE_ALL, LTT_SCOPE_PROCESS, LTT_SCOPE_USER };
	struct ltt_start_args args = make_start_self(below(3), LTT_BUFFER_MIN << below(3));
	static struct log log;
	uint32_t id, written = 0;
	char rule[32];
	int trace;

	args.scope = scopes[below(3)];
	args.target = args.scope == LTT_SCOPE_PROCESS ? getpid() : 0;
	args.block_ms = 1;
	sprintf(rule, "+own%d:*", worker);
	set_rules(&args, rule);
	trace = start(args);
	if (below(2)) {
		int model = trace;

		args.scope = LTT_SCOPE_TRACE;
		args.target = model;
		set_rules(&args, "-*");
		trace = start(args);
		close(model);
		must_eq(0, call_set_rules(trace, rule));
	}
	*strchr(rule, ':') = '\0';
	id = hold(rule + 1);

	for (int i = below(4); i >= 0; i--) {
		uint32_t count = below(300);

		write_some(id, count);
		written += count;
		log_collect(&log, trace, LTT_READ_DRAIN);
	}
	must_eq(written, log.count + log.skipped + log.discarded);
	must_eq(written, count_all(trace));
	must(trace_describes(trace, id));
	log_free(&log);
	close(trace);
}

static void check_described(int trace, const struct log *log)
{
	if (log->count)
		must(trace_describes(trace, log->events[below(log->count)].fac_id));
}

/* Named traces of everything, which any worker may start, change, read or stop. */
static void step_shared_trace(void)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_ALL, 0);
	static const char *const rules[] = { "", "+any1*", "-any*:a -counted:*" };
	static struct log log;
	int trace, fd, err;

	sprintf(args.name, "shared%u", below(3));
	args.mode = below(3);
	args.block_ms = 1;
	trace = call_start(&args);
	if (trace == -EEXIST)
		trace = call_open(args.name, 0, 0);
	if (trace == -ENOENT)
		return;
	must(trace >= 0);

	if (!below(4))
		stop(trace);
	err = call_set_rules(trace, rules[below(ARRAY_SIZE(rules))]);
	must(!err || err == -ESRCH);
	fd = call_buffer(trace, below(get_features().num_cpus), LTT_READ_SNAPSHOT);
	must(fd >= 0 || fd == -EBUSY);
	if (fd >= 0) {
		log_read(&log, fd);
		check_described(trace, &log);
		log_free(&log);
		close(fd);
	}
	close(trace);
}

static void step_system(void)
{
	facility_refs(0);
	if (worker || below(4))
		return;
	must(unload_module() < 0);
	if (!access("/sys/devices/system/cpu/cpu1/online", W_OK)) {
		set_cpu_online(1, false);
		step_own_trace();
		set_cpu_online(1, true);
	}
}

static __attribute__((noreturn)) void work(void)
{
	static void (*const steps[])(void) = {
		step_write, step_fork,	    step_exec,	       step_kill,
		step_unmap, step_own_trace, step_shared_trace, step_system,
	};

	/* Its bytes are at the start of the area, for step_unmap(). */
	hold_typed("first", "a");
	/* Every step comes up at least once, however slow the machine. */
	for (size_t i = 0; i < ARRAY_SIZE(steps) || !tally->done; i++) {
		way_in = below(2) && has_syscalls() ? BY_SYSCALL : BY_DEVICE;
		steps[i < ARRAY_SIZE(steps) ? i : below(ARRAY_SIZE(steps))]();
		tally->steps++;
	}
	_exit(0);
}

static void stop_all_traces(void)
{
	int trace;

	while ((trace = call_open("", 0, LTT_OPEN_NEXT)) >= 0) {
		stop(trace);
		close(trace);
	}
}

static void run_round(uint64_t end)
{
	struct ltt_start_args args = make_start_self(below(2), 64 << 10);
	static struct log log;
	pid_t workers[WORKERS];
	uint64_t read = 0;
	int audit;

	set_rules(&args, "+counted:*");
	audit = start(args);
	tally->counted = 0;
	tally->done = false;
	for (worker = 0; worker < WORKERS; worker++) {
		unsigned int seed = random();

		workers[worker] = spawn();
		if (!workers[worker]) {
			srandom(seed);
			work();
		}
	}

	for (; now_ns() < end; usleep(100000))
		read += drain(audit)->count;
	tally->done = true;
	for (int i = 0; i < WORKERS; i++)
		must_eq(0, wait_for(workers[i]));

	stop_all_traces();
	log_collect(&log, audit, LTT_READ_DRAIN);
	must_eq(read + log.count, get_status(audit).counts.read);
	must_eq(log.discarded, get_status(audit).counts.discarded);
	must_eq(tally->counted, count_all(audit));
	log_free(&log);
	close(audit);
	close_device();
	must_eq(0, strlen(read_text(DEBUGFS "/facilities")));
}

TEST(counts_add_up)
{
	unsigned int seed = strtoul(getenv("LTT_SEED") ?: "1", NULL, 0);
	uint64_t end = now_ns() + atoi(getenv("LTT_STRESS_SECONDS") ?: "4") * 1000000000ULL;
	const char *module = getenv("LTT_MODULE");

	tally = shared_memory(sizeof(*tally));
	srandom(seed);
	do {
		run_round(now_ns() + ROUND_NS < end ? now_ns() + ROUND_NS : end);
		if (module && *module) {
			ASSERT_EQ(0, unload_module());
			ASSERT_EQ(0, load_module(""));
		}
	} while (now_ns() < end);
	TH_LOG("seed %u: %u steps", seed, tally->steps);
}
