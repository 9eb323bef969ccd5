// SPDX-License-Identifier: GPL-2.0
/*
 * Makes each allocation and each copy of a call fail in turn. It needs a kernel with
 * fault injection. What leaks shows later, in kmemleak and when the module unloads.
 */
#include "harness.h"

#define INJECTION "/sys/kernel/debug/"

struct scene {
	int trace, fail_nth;
	uint32_t id;
};

/* Makes the call between arm() and disarm(), checks it, and returns its result. */
typedef int attempt_fn(struct scene *scene);

static int nth;
static bool has_failed, only_copies;

static void arm(const struct scene *scene)
{
	must(dprintf(scene->fail_nth, "%d", nth) > 0);
}

static int disarm(const struct scene *scene, int result)
{
	char left[16] = "";

	/* This read may be what fails. */
	has_failed = pread(scene->fail_nth, left, sizeof(left), 0) > 0 && left[0] == '0';
	while (write(scene->fail_nth, "0", 1) != 1)
		;
	return result;
}

/* Each attempt is a new process, with a facility and a trace. Returns how many calls failed. */
static int fail_each(attempt_fn *attempt, bool registered)
{
	int refusals = 0;

	write_text(INJECTION "failslab/ignore-gfp-wait", only_copies ? "Y" : "N");
	write_text(INJECTION "failslab/verbose", "0");
	write_text(INJECTION "fail_page_alloc/ignore-gfp-wait", only_copies ? "Y" : "N");
	write_text(INJECTION "fail_page_alloc/ignore-gfp-highmem", "Y");
	write_text(INJECTION "fail_page_alloc/min-order", "0");
	write_text(INJECTION "fail_page_alloc/verbose", "0");
	write_text(INJECTION "fail_usercopy/verbose", "0");

	for (nth = 1;; nth++) {
		pid_t child = spawn();
		int status;

		if (!child) {
			struct scene scene = {
				.trace = start(make_start_self(LTT_MODE_OVERWRITE, 32 << 10)),
				.fail_nth = open("/proc/thread-self/fail-nth", O_RDWR),
				.id = registered ? act_hold(0) : 0,
			};
			int result = attempt(&scene);

			must(result >= 0 || has_failed);
			_exit(result < 0 ? 2 : has_failed ? 3 : 0);
		}
		status = wait_for(child);
		must(status == 0 || status == 2 || status == 3);
		must(!facility_is_listed("injected") && !facility_is_listed("puppet"));
		refusals += status == 2;
		if (!status)
			return refusals;
	}
}

static int attempt_register(struct scene *scene)
{
	static struct schema schema;
	struct typed typed;
	int err;

	schema_add(&schema, "event", 0);
	arm(scene);
	err = disarm(scene, call_register_typed("injected", &schema, &typed));
	must(!err || err == -EFAULT || (err == -ENOMEM && !facility_is_listed("injected")));

	typed = hold_typed("injected", "event");
	must(typed.enable[0] && facility_refs(typed.id) == 1 && !write_number(typed.id, 0));
	must_eq(1, count_all(scene->trace));
	return err;
}

TEST(registering)
{
	ASSERT_GE(fail_each(attempt_register, false), 8);
}

static int attempt_start(struct scene *scene)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, 0);
	int trace;

	close(scene->trace);
	args.buffer_size = LTT_BUFFER_MIN;
	strcpy(args.name, "injected");
	set_rules(&args, "+puppet:*");
	arm(scene);
	trace = disarm(scene, call_start(&args));
	if (trace < 0) {
		must(trace == -ENOMEM || trace == -EFAULT);
		must(call_open("injected", 0, 0) == -ENOENT && !act_is_enabled(0));
		return trace;
	}
	act_write(0);
	stop(trace);
	must_eq(1, count_all(trace));
	return 0;
}

TEST(starting)
{
	ASSERT_GE(fail_each(attempt_start, true), 15);
}

/* An ordinary user's dynamic scope allocates the most for the scheduler's events. */
static int attempt_start_sched(struct scene *scene)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, ALICE);
	int trace;

	become(ALICE);
	args.flags = LTT_START_SCHED | LTT_START_LANES;
	args.buffer_size = LTT_BUFFER_MIN;
	arm(scene);
	trace = disarm(scene, call_start(&args));
	must(trace == -ENOMEM || trace == -EFAULT || trace_describes(trace, LTT_SCHED_FAC_ID));
	return trace;
}

TEST(starting_with_the_schedulers_events)
{
	ASSERT_GE(fail_each(attempt_start_sched, false), 15);
}

static int attempt_set_rules(struct scene *scene)
{
	int err;

	arm(scene);
	err = disarm(scene, call_set_rules(scene->trace, "-puppet:*"));
	must_eq(!!err, !!act_is_enabled(0));
	return err;
}

TEST(setting_rules)
{
	ASSERT_GE(fail_each(attempt_set_rules, true), 3);
}

static int attempt_fork(struct scene *scene)
{
	pid_t child;

	arm(scene);
	child = fork();
	if (!child)
		leave(!act_is_enabled(0) || act_write(0));
	disarm(scene, 0);
	must(child < 0 || !wait_for(child));
	must_eq(child > 0, count_all(scene->trace));
	must_eq(1, facility_refs(scene->id));
	return child;
}

TEST(forking)
{
	ASSERT_GE(fail_each(attempt_fork, true), 10);
}

static int attempt_write(struct scene *scene)
{
	static const char payload[2000] = "large";
	int err;

	must_eq(0, call_trace(scene->id, 0, payload, sizeof(payload)));
	arm(scene);
	err = disarm(scene, call_trace(scene->id, 0, payload, sizeof(payload)));
	must(!err || err == -ENOBUFS || err == -EFAULT);
	must(nth > 1 || err == (only_copies ? -EFAULT : -ENOBUFS));
	must_eq(1 + !err, get_status(scene->trace).counts.buffered);
	must_eq(err == -ENOBUFS, get_status(scene->trace).counts.discarded);
	return err;
}

/* The checkers' own allocations come and go, and can move the copy past the turn that fails. */
TEST(writing_a_large_event)
{
	ASSERT_GE(fail_each(attempt_write, true), 1);
	only_copies = true;
	ASSERT_EQ(1, fail_each(attempt_write, true));
}

static int attempt_read(struct scene *scene)
{
	int fd, catalog;

	pin_to_cpu(0);
	act_write(0);
	arm(scene);
	fd = call_buffer(scene->trace, 0, LTT_READ_DRAIN);
	catalog = disarm(scene, call_ioctl(scene->trace, LTT_IOC_FACILITIES, NULL));
	close(fd);
	close(catalog);
	must_eq(1, drain(scene->trace)->count);
	return fd < 0 ? fd : catalog;
}

TEST(opening_readers)
{
	ASSERT_GE(fail_each(attempt_read, true), 4);
}
