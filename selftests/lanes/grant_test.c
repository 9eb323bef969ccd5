// SPDX-License-Identifier: GPL-2.0
/* Which processes and traces get lanes, and what the lanes cost in memory. */
#include <sys/resource.h>

#include "../abi/harness.h"
#include "lanes.h"

#define MANY 2000

static long lane_kib(void)
{
	return strtol(strstr(strstr(read_text("/proc/self/smaps"), "[ltt-lanes]"), "Rss:") + 4,
		      NULL, 10);
}

static size_t lanes_size(void)
{
	return get_features().num_cpus * LTT_LANE_SIZE;
}

TEST(busy_process_gets_a_page_for_its_cpu_and_a_quiet_one_none)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));

	ASSERT_TRUE(get_features().flags & LTT_FEATURE_LANES);
	ASSERT_EQ(LTT_STATUS_LANES, get_status(trace).flags);
	pin_to_cpu(0);
	write_numbers(50);
	ASSERT_FALSE(is_offered());
	ASSERT_EQ(0, lane_kib());
	check_numbers(drain(trace), 50);

	write_numbers(MANY);
	check_numbers(drain(trace), MANY);
	check_most_by_lane(trace);
	ASSERT_EQ(getpagesize() / 1024, lane_kib());

	stop(trace);
	ASSERT_EQ(0, *SITE(lane, number)->enable);
}

TEST(trace_without_the_flag_gets_calls_and_so_do_the_others)
{
	int with = start(make_start_lanes(LTT_MODE_DISCARD, 0)), without;
	uint64_t before;

	open_lane();
	without = start(make_start_self(LTT_MODE_DISCARD, 0));
	before = by_lane(with);
	write_numbers(MANY);
	ASSERT_EQ(1, *SITE(lane, number)->enable);
	check_numbers(drain(without), MANY);
	ASSERT_EQ(0, by_lane(without));
	ASSERT_EQ(before, by_lane(with));

	stop(without);
	open_lane();
}

TEST(events_in_a_lane_are_judged_by_the_rules_of_their_time)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));

	for (int round = 0; round < 10; round++) {
		ASSERT_EQ(0, call_set_rules(trace, "-lane:*"));
		ASSERT_EQ(0, *SITE(lane, number)->enable);
		ASSERT_EQ(0, call_set_rules(trace, ""));
		open_lane();
		write_numbers(10);
		ASSERT_EQ(0, call_set_rules(trace, "-lane:*"));
		check_numbers(drain_all_but_warm_up(trace), 10);
	}
	ASSERT_GT(by_lane(trace), 50);
}

TEST(trace_has_a_say_only_while_its_rules_want_a_typed_event)
{
	int without = start(make_start_self(LTT_MODE_DISCARD, 0));

	start(make_start_lanes(LTT_MODE_DISCARD, 0));
	write_numbers(MANY);
	ASSERT_FALSE(is_offered());
	ASSERT_EQ(0, call_set_rules(without, "-*"));
	open_lane();
	ASSERT_EQ(0, call_set_rules(without, ""));
	write_numbers(MANY);
	ASSERT_FALSE(is_offered());
	ASSERT_EQ(2 * MANY, count_all(without));
}

TEST(trace_that_wants_no_typed_event_has_no_say)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_DISCARD, 0);
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));

	set_rules(&args, "+untyped:*");
	start(args);
	hold("untyped");
	write_numbers(MANY);
	check_most_by_lane(trace);
}

TEST(four_traces_share_a_lane_each_by_its_rules_and_five_get_calls)
{
	struct ltt_start_args args = make_start_lanes(LTT_MODE_DISCARD, 0);
	const char *const rules[] = { "", "+lane:number", "+lane:sealed", "+warm:*" };
	int traces[ARRAY_SIZE(rules)], fifth;

	for (size_t i = 0; i < ARRAY_SIZE(rules); i++) {
		set_rules(&args, rules[i]);
		traces[i] = start(args);
	}
	for (uint32_t i = 0; i < MANY; i++) {
		ltt_trace(lane, number, i);
		ltt_trace(warm, up);
		write_sealed(0, i);
	}
	check_numbers(drain(traces[1]), MANY);
	for (size_t i = 0; i < ARRAY_SIZE(rules); i++) {
		ASSERT_EQ(i ? MANY : 3 * MANY, count_all(traces[i]));
		check_most_by_lane(traces[i]);
	}

	fifth = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	write_numbers(MANY);
	check_numbers(drain(fifth), MANY);
	ASSERT_EQ(0, by_lane(fifth));
}

TEST(trace_has_just_what_was_written_between_its_start_and_its_stop)
{
	int outer = start(make_start_lanes(LTT_MODE_OVERWRITE, 0)), inner;

	open_lane();
	write_numbers(5);
	inner = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	open_lane();
	write_numbers(7);
	stop(inner);
	open_lane();
	write_numbers(9);
	check_numbers(drain_all_but_warm_up(inner), 7);
	ASSERT_EQ(5 + 7 + 9, drain_all_but_warm_up(outer)->count);
}

TEST(smallest_buffer_has_lanes)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, LTT_BUFFER_MIN));

	pin_to_cpu(0);
	for (int round = 0; round < 10; round++) {
		write_numbers(400);
		check_numbers(drain(trace), 400);
	}
	check_most_by_lane(trace);
}

static long count_faults(void)
{
	struct rusage usage;

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_minflt + usage.ru_majflt;
}

static void write_without_faults(int trace)
{
	const uint32_t num_cpus = get_features().num_cpus;
	long faults;

	must(!mlockall(MCL_CURRENT | MCL_FUTURE));
	/* Locking leaves out the clock's pages, and may leave others clean. */
	now_ns();
	count_faults();
	for (uint32_t cpu = 0; cpu < num_cpus; cpu++) {
		pin_to_cpu(cpu);
		faults = count_faults();
		write_numbers(MANY);
		must_eq(faults, count_faults());
	}
	check_most_by_lane(trace);
}

/* As each test is a forked child, this one begins with no page of ltt's mapped. */
TEST(locked_process_takes_no_fault)
{
	write_without_faults(start(make_start_lanes(LTT_MODE_OVERWRITE, 0)));
}

TEST(nor_does_one_that_had_lanes_before_it_locked)
{
	int trace = start(make_start_lanes(LTT_MODE_OVERWRITE, 0));

	pin_to_cpu(0);
	open_lane();
	write_without_faults(trace);
}

TEST(lanes_have_one_address_and_cannot_be_split_moved_or_run)
{
	struct ltt_lanes_args args = { .size = sizeof(args) };
	void *lanes = own_lane(0), *elsewhere = shared_memory(lanes_size());
	const size_t size = lanes_size();

	ASSERT_EQ(0, call_device(LTT_IOC_LANES, &args));
	ASSERT_EQ((uintptr_t)lanes, args.address);
	ASSERT_EQ(get_features().num_cpus, args.num_lanes);
	args.flags = 1;
	ASSERT_EQ(-EINVAL, call_device(LTT_IOC_LANES, &args));

	ASSERT_EQ(-1, mprotect(lanes, size, PROT_READ | PROT_EXEC));
	ASSERT_EQ(MAP_FAILED, mremap(lanes, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, elsewhere));
	ASSERT_EQ(MAP_FAILED, mremap(lanes, 0, size, MREMAP_MAYMOVE));
	ASSERT_TRUE(size <= (size_t)getpagesize() || munmap(lanes, getpagesize()) == -1);
	start(make_start_lanes(LTT_MODE_OVERWRITE, 0));
	open_lane();
}

TEST(unmapping_the_lanes_loses_nothing_and_leaves_the_calls)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));

	open_lane();
	write_numbers(10);
	ASSERT_EQ(0, munmap(own_lane(0), lanes_size()));
	check_numbers(drain_all_but_warm_up(trace), 10);
	write_numbers(MANY);
	check_numbers(drain(trace), MANY);
}

TEST(child_that_is_denied_the_lanes_writes_by_call)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	pid_t child;

	open_lane();
	ASSERT_EQ(0, madvise(own_lane(0), lanes_size(), MADV_DONTFORK));
	child = spawn();
	if (!child) {
		write_numbers(MANY);
		leave(is_offered());
	}
	ASSERT_EQ(0, wait_for(child));
	check_numbers(drain_all_but_warm_up(trace), MANY);
}

TEST(status_of_the_first_size_is_not_overrun)
{
	int trace = start(make_start_lanes(LTT_MODE_OVERWRITE, 0));
	struct ltt_status_ext status = { .base.size = sizeof(status.base), .by_lane = 77 };

	write_numbers(MANY);
	ASSERT_EQ(0, call_ioctl(trace, LTT_IOC_STATUS, &status));
	ASSERT_EQ(MANY, status.base.counts.buffered);
	ASSERT_EQ(77, status.by_lane);
	status.base.size--;
	ASSERT_EQ(-EINVAL, call_ioctl(trace, LTT_IOC_STATUS, &status));
}

/* A bucket holds only so many, and the collector must find the rest too. */
TEST(facilities_whose_ids_collide_lose_nothing)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	struct ltt_site site = {};
	char name[16];

	for (int depth = 0, count = 0; depth < 17; depth++) {
		struct typed typed;
		pid_t child;

		sprintf(name, "deep%d", depth);
		typed = hold_typed(name, "event");
		must(!site.fac_id || typed.id % 256 == site.fac_id % 256);
		site = (struct ltt_site){ .enable = (const char *)typed.enable,
					  .fac_id = typed.id };
		child = spawn();
		for (int i = 0; !child && i < 255; i++) {
			sprintf(name, "filler%d", count * 255 + i);
			hold(name);
		}
		if (!child)
			_exit(0);
		ASSERT_EQ(0, wait_for(child));
		count++;
	}
	open_lane();
	ASSERT_EQ(1 | LTT_ENABLE_LANE, *site.enable);
	for (int i = 0; i < MANY; i++)
		ASSERT_EQ(0, ltt_emit(&site, NULL, 0));
	ASSERT_EQ(MANY, drain_all_but_warm_up(trace)->count);
	check_most_by_lane(trace);
}

TEST(new_facility_keeps_the_grant_unless_it_brings_another_trace)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_DISCARD, 0);
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0)), late;
	struct ltt_site site;
	struct typed typed;

	set_rules(&args, "+added:e000001");
	late = start(args);
	for (int i = 0; i < 2; i++) {
		open_lane();
		ASSERT_EQ(0, call_add(i, &typed));
		ASSERT_EQ(i ? 1 : 1 | LTT_ENABLE_LANE, *typed.enable);
		site = (struct ltt_site){ .enable = (const char *)typed.enable,
					  .fac_id = typed.id };
		for (int n = 0; n < MANY; n++)
			ASSERT_EQ(0, ltt_emit(&site, NULL, 0));
		ASSERT_EQ(MANY, drain_all_but_warm_up(trace)->count);
		ASSERT_EQ(i * MANY, drain(late)->count);
	}
	ASSERT_EQ(0, by_lane(late));
}
