// SPDX-License-Identifier: GPL-2.0
/* How much an ordinary user may use, and that it comes out of nobody else's share. */
#include <sys/param.h>

#include "users.h"

static long act_close(long fd)
{
	return close(fd);
}

/* Each number is another facility, whose definition has 1,052 bytes. */
static long act_register(long number)
{
	struct ltt_facility_info info = make_info("");
	uint32_t id;

	memset(info.name, 'q', 1000);
	info.checksum = number;
	return call_register(&info, &id);
}

TEST_F(users, facility_quota_is_each_users_own)
{
	struct puppet second = puppet_start_as(ALICE), contained = start_contained(100000);

	write_text(PARAMETERS "/user_facilities", "3");
	for (int i = 0; i < 3; i++)
		ASSERT_EQ(0, puppet_do(second, act_register, i));
	ASSERT_EQ(-ENOSPC, puppet_do(second, act_register, 3));
	ASSERT_EQ(-ENOSPC, puppet_do(contained, act_register, 3));
	ASSERT_EQ(0, puppet_do(self->alice, act_register, 0));

	/* To hold what another has registered costs as much. */
	for (int i = 1; i < 4; i++)
		ASSERT_EQ(0, puppet_do(self->bob, act_register, i));
	ASSERT_EQ(-ENOSPC, puppet_do(self->bob, act_register, 0));
	for (int i = 0; i < 10; i++)
		ASSERT_EQ(0, act_register(i));

	puppet_end(second);
	write_text(PARAMETERS "/user_facility_kb", "3");
	ASSERT_EQ(0, puppet_do(self->alice, act_register, 4));
	ASSERT_EQ(-ENOSPC, puppet_do(self->alice, act_register, 5));
}

static long act_register_events(long count)
{
	struct ltt_facility_info info = make_info("events");
	uint32_t id;

	info.num_events = count;
	return call_register(&info, &id);
}

TEST_F(users, untyped_events_count_against_the_quota)
{
	write_text(PARAMETERS "/user_facility_kb", "16");
	ASSERT_EQ(-ENOSPC, puppet_do(self->alice, act_register_events, 1024));
	ASSERT_EQ(0, puppet_do(self->alice, act_register_events, 1000));
}

static long act_add(long number)
{
	struct typed typed;

	return call_add(number, &typed);
}

/* Each has 56 bytes of definition, 16 of schema, 16 for its event and 256 as an addition. */
TEST_F(users, additions_count_only_by_their_size)
{
	write_text(PARAMETERS "/user_facilities", "1");
	write_text(PARAMETERS "/user_facility_kb", "34");
	for (int i = 0; i < 34 * 1024 / 8 * 7 / 344; i++)
		ASSERT_EQ(0, puppet_do(self->alice, act_add, i));
	ASSERT_EQ(-ENOSPC, puppet_do(self->alice, act_add, 1000));
	ASSERT_EQ(0, puppet_do(self->bob, act_add, 1000));

	/* They have left the last eighth to the user's other programs. */
	ASSERT_EQ(0, puppet_do(self->alice, act_register, 0));
	write_text(PARAMETERS "/user_facility_kb", "100");
	ASSERT_EQ(-ENOSPC, puppet_do(self->alice, act_register, 1));
	ASSERT_EQ(0, puppet_do(self->alice, act_add, 1000));
	write_text(PARAMETERS "/user_facilities", "0");
	ASSERT_EQ(0, puppet_do(self->alice, act_add, 1001));
}

static long act_add_all(long count)
{
	long err = 0;

	for (long i = 0; !err && i < count; i++)
		err = act_add(i);
	return err;
}

#define MANY_TRACES 128

/* A 32-bit kernel goes by its vmalloc area. */
static long additions_beside_many_traces(void)
{
	long long kb = MIN(read_number("/proc/meminfo", "MemTotal:"),
			   read_number("/proc/meminfo", "VmallocTotal:"));

	return kb * 1024 / 16 / (128 + 8 * get_features().num_cpus) / MANY_TRACES;
}

/* They are of the recorder itself, so their memory is only promised. Returns the last. */
static int start_many_traces(struct puppet recorder)
{
	int last = -1;

	write_text(PARAMETERS "/user_traces", "1000");
	*settings = make_start(LTT_SCOPE_PROCESS, recorder.pid);
	settings->buffer_size = LTT_BUFFER_MIN;
	for (int i = 0; i < MANY_TRACES; i++)
		must((last = puppet_do(recorder, act_start, 0)) >= 0);
	return last;
}

TEST_F(users, additions_times_traces_fit_in_a_sixteenth_of_memory)
{
	struct puppet writer = puppet_start_as(ALICE);
	long most = additions_beside_many_traces();
	int last = start_many_traces(self->alice);

	ASSERT_EQ(0, puppet_do(writer, act_add_all, most));
	ASSERT_EQ(-ENOSPC, puppet_do(writer, act_add, most));
	ASSERT_EQ(-EDQUOT, puppet_do(self->alice, act_start, 0));
	ASSERT_EQ(0, puppet_do(writer, act_register, 0));
	ASSERT_EQ(0, puppet_do(self->bob, act_add, most));
	puppet_do(self->alice, act_close, last);
	ASSERT_EQ(0, puppet_do(writer, act_add, most));
}

static long act_add_and_write_all(long count)
{
	struct typed typed;

	for (long i = 0; i < count; i++)
		must(!call_add(i, &typed) && !write_number(typed.id, i));
	return 0;
}

static long act_write_large_events(long bytes)
{
	static const char payload[4096];
	uint32_t id = hold("large");
	long err = 0;

	for (; !err && bytes > 0; bytes -= sizeof(payload))
		err = call_trace(id, 0, payload, sizeof(payload));
	return err;
}

TEST_F(users, additions_whose_events_are_overwritten_make_room_for_a_trace)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, ALICE);
	struct puppet writer;

	pin_to_cpu(0);
	writer = puppet_start_as(ALICE);
	args.mode = LTT_MODE_OVERWRITE;
	args.buffer_size = 1 << 20;
	start(args);
	start_many_traces(self->alice);
	puppet_do(writer, act_add_and_write_all, additions_beside_many_traces());
	puppet_end(writer);
	ASSERT_EQ(-EDQUOT, puppet_do(self->alice, act_start, 0));

	writer = puppet_start_as(ALICE);
	ASSERT_EQ(0, puppet_do(writer, act_write_large_events, 2 * args.buffer_size));
	ASSERT_GE(puppet_do(self->alice, act_start, 0), 0);
}

TEST_F(users, user_pays_for_what_their_own_trace_keeps)
{
	struct puppet writer = puppet_start_as(ALICE), last_holder = puppet_start_as(BOB);
	int trace = start_by(self->alice, LTT_SCOPE_PROCESS, writer.pid);

	puppet_do(writer, act_write, 0);
	puppet_do(last_holder, act_hold, 0);
	puppet_end(writer);
	puppet_end(last_holder);

	write_text(PARAMETERS "/user_facilities", "1");
	ASSERT_EQ(0, puppet_do(self->bob, act_register, 0));
	ASSERT_EQ(-ENOSPC, puppet_do(self->alice, act_register, 0));
	puppet_do(self->alice, act_close, trace);
	ASSERT_EQ(0, puppet_do(self->alice, act_register, 0));
}

TEST_F(users, all_users_together_have_a_limit_too)
{
	uint32_t cpus = get_features().num_cpus;
	uint32_t mib_each = read_number("/proc/meminfo", "MemTotal:") / 2 / 1024 / cpus + 1;

	/* Alice asks for just her quota, which is over half of memory. */
	write_text(PARAMETERS "/user_buffer_kb", "%u", mib_each * 1024 * cpus);
	ASSERT_GE(start_by(self->bob, LTT_SCOPE_USER, BOB), 0);
	*settings = make_start(LTT_SCOPE_USER, ALICE);
	settings->buffer_size = mib_each < 1024 ? mib_each << 20 : UINT32_MAX;
	ASSERT_EQ(mib_each < 1024 ? -ENOSPC : -ERANGE, puppet_do(self->alice, act_start, 0));
}

static long act_use_once(long number)
{
	pid_t child = spawn();
	char name[32];

	sprintf(name, "once%ld", number);
	if (!child) {
		uint32_t id = hold(name);

		for (int i = 0; i < 1100; i++)
			write_number(id, i);
		_exit(0);
	}
	return wait_for(child);
}

TEST_F(users, flight_recorder_gives_the_quota_back_as_it_wraps)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, ALICE);
	struct puppet writer;

	pin_to_cpu(0);
	writer = puppet_start_as(ALICE);
	args.mode = LTT_MODE_OVERWRITE;
	args.buffer_size = LTT_BUFFER_MIN;
	start(args);
	write_text(PARAMETERS "/user_facilities", "2");
	for (int i = 0; i < 5; i++)
		ASSERT_EQ(0, puppet_do(writer, act_use_once, i));
}

TEST_F(users, trace_quotas_are_each_users_own)
{
	int first = start_by(self->alice, LTT_SCOPE_USER, ALICE);

	write_text(PARAMETERS "/user_traces", "2");
	ASSERT_GE(start_by(self->alice, LTT_SCOPE_USER, ALICE), 0);
	ASSERT_EQ(-EDQUOT, start_by(self->alice, LTT_SCOPE_USER, ALICE));
	ASSERT_EQ(-EDQUOT, start_by(start_contained(100000), LTT_SCOPE_USER, 0));
	ASSERT_GE(start_by(self->bob, LTT_SCOPE_USER, BOB), 0);
	for (int i = 0; i < 3; i++)
		start(make_start(LTT_SCOPE_USER, BOB));

	/* Each of these traces has 64 KiB for each CPU that there could be. */
	puppet_do(self->alice, act_close, first);
	write_text(PARAMETERS "/user_buffer_kb", "%u", 128 * get_features().num_cpus - 1);
	ASSERT_EQ(-ENOSPC, start_by(self->alice, LTT_SCOPE_USER, ALICE));
	write_text(PARAMETERS "/user_buffer_kb", "%u", 128 * get_features().num_cpus);
	ASSERT_GE(start_by(self->alice, LTT_SCOPE_USER, ALICE), 0);
}

TEST_F(users, reserve_is_for_privilege_and_not_for_uid_0)
{
	static const struct {
		const char *path;
		int err;
	} limits[] = {
		{ PARAMETERS "/user_facilities", -ENOSPC },
		{ PARAMETERS "/user_facility_kb", -ENOSPC },
		{ PARAMETERS "/user_ids", -ENOSPC },
		{ PARAMETERS "/user_traces", -EDQUOT },
		{ PARAMETERS "/user_buffer_kb", -ENOSPC },
	};
	struct puppet powerless = puppet_start(), perfmon = start_alice_with(CAP_PERFMON);

	ASSERT_EQ(0, puppet_do(powerless, act_drop_capabilities, 0));
	for (size_t i = 0; i < ARRAY_SIZE(limits); i++) {
		long before = read_number(limits[i].path, "");
		int registered;

		write_text(limits[i].path, "0");
		registered = puppet_do(powerless, act_register, i);
		EXPECT_EQ(limits[i].err, registered ?: start_by(powerless, LTT_SCOPE_USER, 0))
		TH_LOG("%s", limits[i].path);
		EXPECT_EQ(0, puppet_do(perfmon, act_register, 100 + i));
		EXPECT_GE(start_by(perfmon, LTT_SCOPE_USER, ALICE), 0);
		write_text(limits[i].path, "%ld", before);
	}

	/* What Alice has taken from the reserve leaves her own quota whole. */
	write_text(PARAMETERS "/user_facilities", "1");
	write_text(PARAMETERS "/user_traces", "1");
	ASSERT_EQ(0, puppet_do(self->alice, act_register, 0));
	ASSERT_GE(start_by(self->alice, LTT_SCOPE_USER, ALICE), 0);
}

TEST_F(users, new_ids_are_rationed_and_time_brings_more)
{
	/* No other test has used up any of her ids. */
	struct puppet carol = puppet_start_as(CAROL);
	time_t began = must_seconds();
	int taken = 0, err;

	write_text(PARAMETERS "/user_ids", "3");
	while (!(err = puppet_do(carol, act_register, taken)))
		taken++;
	ASSERT_EQ(-ENOSPC, err);
	ASSERT_GE(taken, 3);
	/* Each second pays all three back, and the kernel's seconds may lag ours. */
	ASSERT_LE(taken, 3 * (must_seconds() - began + 3));
	eventually(!puppet_do(carol, act_register, taken));

	/* A facility that is there already takes no id. */
	write_text(PARAMETERS "/user_ids", "0");
	ASSERT_EQ(-ENOSPC, puppet_do(self->bob, act_register, taken + 1));
	ASSERT_EQ(0, puppet_do(self->bob, act_register, taken));
}

TEST_F(users, last_ids_are_for_the_privileged)
{
	uint32_t last = hold("last");

	write_text(PARAMETERS "/reserved_ids", "%u", UINT32_MAX - last - 2);
	ASSERT_EQ(0, puppet_do(self->alice, act_register, 0));
	ASSERT_EQ(last + 2, puppet_do(self->bob, act_hold, 0));
	ASSERT_EQ(-ENOSPC, puppet_do(self->alice, act_register, 1));
	ASSERT_EQ(last + 3, hold("reserved"));
	ASSERT_EQ(last + 2, puppet_do(self->alice, act_hold, 0));
}
