// SPDX-License-Identifier: GPL-2.0
/* A program that advises the kernel, locks its memory or calls vfork() does as well with ltt. */
#include <sys/resource.h>

#include <ltt/provider.h>

#include "../../libltt-user/src/pages.h"
#include "../abi/harness.h"
#include "../lanes/lanes.h"

#define MANY 200
#define PAGE_EVENTS 4096

/* As a loop over /proc/self/maps does. Returns how many of ltt's mappings took @advice. */
static int advise(int advice)
{
	FILE *maps = fopen("/proc/self/maps", "r");
	unsigned long from, to;
	char line[512];
	int count = 0;

	while (fgets(line, sizeof(line), maps)) {
		if (strstr(line, ":[ltt") && sscanf(line, "%lx-%lx", &from, &to) == 2)
			count += !madvise((void *)from, to - from, advice);
	}
	fclose(maps);
	return count;
}

/* Registers @count more events, and returns the last. */
static struct ltt_provider_event *define_late(int count)
{
	struct ltt_provider *provider = ltt_provider_new();
	struct ltt_provider_event *event = NULL;
	char name[16];

	for (int i = 0; i < count; i++) {
		sprintf(name, "e%05d", i);
		must_eq(0, ltt_provider_define(provider, "late", name, 0, NULL, 0, &event));
	}
	must_eq(0, ltt_provider_register(provider));
	return event;
}

static int write_in_child(void)
{
	pid_t child = spawn();

	if (!child) {
		write_numbers(MANY);
		leave(false);
	}
	return wait_for(child);
}

TEST(child_is_traced_once_dontfork_is_undone)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));

	ASSERT_EQ(2, advise(MADV_DONTFORK));
	ASSERT_EQ(2, advise(MADV_DOFORK));
	ASSERT_EQ(0, write_in_child());
	check_numbers(drain(trace), MANY);
}

TEST(child_that_is_denied_the_mappings_runs_untraced)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	const struct ltt_provider_event *far = define_late(PAGE_EVENTS);
	pid_t child;

	open_lane();
	ASSERT_EQ(2, advise(MADV_DONTFORK));
	errno = 0;
	child = fork();
	if (!child) {
		must_eq(0, errno);
		write_numbers(MANY);
		leave(ltt_provider_enabled(far) || write_in_child());
	}
	ASSERT_EQ(0, wait_for(child));
	write_numbers(MANY);
	check_numbers(drain_all_but_warm_up(trace), MANY);
}

TEST(and_is_traced_in_what_it_registers_itself)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	pid_t child;

	ASSERT_EQ(2, advise(MADV_DONTFORK));
	child = spawn();
	if (!child) {
		const struct ltt_provider_event *event = define_late(1);
		struct ltt_lanes_args args = { .size = sizeof(args) };

		/* A plugin's own copy of the library asks for lanes, which get a new address. */
		must_eq(0, call_device(LTT_IOC_LANES, &args));
		for (int i = 0; i < MANY; i++)
			must_eq(0, ltt_provider_write(event, NULL));
		write_numbers(MANY);
		leave(false);
	}
	ASSERT_EQ(0, wait_for(child));
	ASSERT_EQ(MANY, count_all(trace));
}

TEST(no_other_advice_costs_an_event)
{
	static const int advice[] = {
		MADV_DONTNEED,	 MADV_DONTNEED_LOCKED, MADV_FREE,      MADV_REMOVE,
		MADV_WIPEONFORK, MADV_KEEPONFORK,      MADV_COLD,      MADV_PAGEOUT,
		MADV_WILLNEED,	 MADV_POPULATE_READ,   MADV_MERGEABLE, MADV_POPULATE_WRITE,
		MADV_HUGEPAGE,	 MADV_NOHUGEPAGE,      MADV_DODUMP,    MADV_DONTDUMP,
	};
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));

	pin_to_cpu(0);
	ASSERT_EQ(2, advise(MADV_DONTNEED));
	for (size_t i = 0; i < ARRAY_SIZE(advice); i++) {
		open_lane();
		write_numbers(5);
		advise(advice[i]);
		write_numbers(5);
		ASSERT_EQ(0, write_in_child()) TH_LOG("advice %d", advice[i]);
		ASSERT_EQ(10 + MANY, drain_all_but_warm_up(trace)->count)
		TH_LOG("advice %d", advice[i]);
	}
	check_most_by_lane(trace);
}

/* clang-format off */
FIXTURE(locked) {};
FIXTURE_VARIANT(locked) { int flags; };
FIXTURE_VARIANT_ADD(locked, current) { MCL_CURRENT };
FIXTURE_VARIANT_ADD(locked, future) { MCL_CURRENT | MCL_FUTURE };
/* clang-format on */

static long count_faults(void)
{
	struct rusage usage;

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_minflt + usage.ru_majflt;
}

FIXTURE_SETUP(locked)
{
	must(!mlockall(variant->flags));
	/* Locking leaves out the clock's pages. */
	now_ns();
}

FIXTURE_TEARDOWN(locked)
{
}

/* Neither of these fits a tracepoint's stack. */
static void write_borrowing(void)
{
	static const char s[] = "0123456789012345678901234567890123456789";

	ltt_printf(test, "%5000s", s);
	ltt_mark(test, strings, ltt_string(a, s), ltt_string(b, s), ltt_string(c, s),
		 ltt_string(d, s), ltt_string(e, s), ltt_string(f, s), ltt_string(g, s),
		 ltt_string(h, s), ltt_string(i, s), ltt_string(j, s));
}

static long faults_of_loop(const struct ltt_provider_event *event)
{
	const uint32_t num_cpus = get_features().num_cpus;
	long faults = 0;

	for (uint32_t cpu = 0; cpu < num_cpus; cpu++) {
		pin_to_cpu(cpu);
		faults -= count_faults();
		for (int i = 0; i < MANY; i++) {
			ltt_provider_write(event, NULL);
			ltt_mark(test, text, ltt_string(text, "of no fixed length"));
			ltt_printf(test, "round %d", i);
		}
		write_borrowing();
		faults += count_faults();
	}
	return faults;
}

/* The facility's last enable byte is in a page that did not exist when the process locked. */
TEST_F(locked, takes_no_fault_for_a_later_facility_trace_or_grant)
{
	const struct ltt_provider_event *event = define_late(PAGE_EVENTS);
	int trace;

	ASSERT_EQ(0, faults_of_loop(event));
	trace = start(make_start_lanes(LTT_MODE_OVERWRITE, 0));
	ASSERT_EQ(0, faults_of_loop(event));
	check_most_by_lane(trace);
	start(make_start_self(LTT_MODE_OVERWRITE, 0));
	ASSERT_EQ(0, faults_of_loop(event));
}

/* As when a signal handler interrupts a long message with one of its own */
TEST(second_borrower_gets_pages_of_its_own_and_gives_them_back)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, 0));
	char *first = ltt_pages_get();
	long size = read_number("/proc/self/status", "VmSize:");

	pin_to_cpu(0);
	strcpy(first, "first");
	write_borrowing();
	ASSERT_STREQ("first", first);
	ASSERT_EQ(size, read_number("/proc/self/status", "VmSize:"));
	ASSERT_EQ(5000 + 1, drain(trace)->events[0].size);
	ASSERT_EQ(2, count_all(trace));
}

static int count_devices(void)
{
	char path[32], target[sizeof(LTT_DEVICE_PATH)];
	int count = 0;

	for (int fd = 0; fd < 64; fd++) {
		sprintf(path, "/proc/self/fd/%d", fd);
		count += readlink(path, target, sizeof(target)) == sizeof(target) - 1 &&
			 !memcmp(target, LTT_DEVICE_PATH, sizeof(target) - 1);
	}
	return count;
}

/* As a spawner does, it arranges its descriptors, and then has a tracepoint. */
static void spawn_with_files(int count)
{
	pid_t child = vfork();

	if (!child) {
		closefrom(STDERR_FILENO + 1);
		for (int i = 0; i < count; i++)
			must(dup(STDERR_FILENO) >= 0);
		ltt_trace(lane, number, 0);
		_exit(0);
	}
	must_eq(0, wait_for(child));
}

TEST(children_of_vfork_leave_no_descriptor_in_their_parent)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, 0)), before;

	write_numbers(1);
	before = count_devices();
	for (int round = 0; round < 5; round++) {
		for (int files = 0; files <= round; files++)
			spawn_with_files(10 + files);
		write_numbers(1);
	}
	ASSERT_EQ(before, count_devices());
	ASSERT_EQ(1 + 15 + 5, count_all(trace));
}
