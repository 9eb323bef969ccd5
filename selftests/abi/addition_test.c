// SPDX-License-Identifier: GPL-2.0
/* Additions, by which a process defines far more events one by one than it can have facilities. */
#include "harness.h"

#define FACILITIES_MAX 1024

static struct typed added[LTT_ADDITIONS_MAX];

static void add_many(unsigned int count)
{
	for (unsigned int i = 0; i < count; i++)
		must(call_add(i, &added[i]) == 0);
}

static void write_each(unsigned int count)
{
	for (uint32_t i = 0; i < count; i++)
		must(*added[i].enable && write_number(added[i].id, i) == 0);
}

TEST(limit_is_their_own_and_has_its_own_error)
{
	struct ltt_facility_info info = make_info("ordinary");
	struct typed typed;
	uint32_t id;

	add_many(LTT_ADDITIONS_MAX);
	ASSERT_EQ(-EOVERFLOW, call_add(LTT_ADDITIONS_MAX, &typed));
	ASSERT_EQ(0, call_add(LTT_ADDITIONS_MAX - 1, &typed));
	ASSERT_EQ(added[LTT_ADDITIONS_MAX - 1].id, typed.id);
	ASSERT_EQ(added[LTT_ADDITIONS_MAX - 1].enable, typed.enable);

	for (info.checksum = 0; info.checksum < FACILITIES_MAX; info.checksum++)
		ASSERT_EQ(0, call_register(&info, &id));
	ASSERT_EQ(-ENOSPC, call_register(&info, &id));
	ASSERT_EQ(error_not_held(), write_number(id + 1, 0));
}

TEST(limit_of_events_holds_too)
{
	static struct schema schema;
	struct typed typed;

	while (schema.num_events < LTT_EVENTS_MAX)
		schema_add(&schema, "e", LTT_LEVEL_DEBUG);
	for (char name[] = "a"; *name < 'e'; ++*name)
		ASSERT_EQ(0, call_register_flags(name, &schema, LTT_REGISTER_ADDITION, &typed));
	ASSERT_EQ(-EOVERFLOW, call_add(0, &typed));
	ASSERT_EQ(-ENOSPC, call_register_typed("ordinary", &schema, &typed));
}

TEST(flag_is_part_of_the_identity_and_no_other_is_known)
{
	static struct schema schema;
	struct typed with, without;

	schema_add(&schema, "e", LTT_LEVEL_DEBUG);
	ASSERT_EQ(0, call_register_flags("same", &schema, LTT_REGISTER_ADDITION, &with));
	ASSERT_EQ(0, call_register_flags("same", &schema, 0, &without));
	ASSERT_NE(with.id, without.id);
	ASSERT_EQ(-EINVAL, call_register_flags("same", &schema, LTT_REGISTER_ADDITION << 1, &with));
}

/* Three times what the process's hash table holds */
#define MANY 3072

TEST(each_is_recorded_from_parent_and_child)
{
	int trace = start(make_start_self(LTT_MODE_DISCARD, 0));
	const struct log *log;
	pid_t child;

	pin_to_cpu(0);
	add_many(MANY);
	write_each(MANY);
	child = spawn();
	if (!child) {
		write_each(MANY);
		_exit(0);
	}
	ASSERT_EQ(0, wait_for(child));

	log = drain(trace);
	ASSERT_EQ(2 * MANY, log->count);
	for (size_t i = 0; i < log->count; i++)
		ASSERT_EQ(added[i % MANY].id, log->events[i].fac_id);
	stop(trace);
	ASSERT_EQ(0, *added[MANY - 1].enable);
}

TEST(list_gives_each_in_order_of_id)
{
	struct {
		struct ltt_definition def;
		char rest[64];
	} buffer;
	struct ltt_list_args args = {
		.size = sizeof(args),
		.pid = getpid(),
		.buffer_size = sizeof(buffer),
		.buffer = (uintptr_t)&buffer,
	};

	add_many(MANY);
	for (size_t i = 0; i < MANY; i++) {
		ASSERT_EQ(0, call_device(LTT_IOC_LIST, &args));
		ASSERT_EQ(added[i].id, buffer.def.fac_id);
		args.after = buffer.def.fac_id;
	}
	ASSERT_EQ(-ENOENT, call_device(LTT_IOC_LIST, &args));
}

/* Returns the id of the last. */
static long act_add_and_write(long first)
{
	struct typed typed = {};

	for (long i = first; i < first + MANY; i++)
		must(!call_add(i, &typed) && !write_number(typed.id, i));
	return typed.id;
}

/* A reader looks at a batch of them each time, so those that it must keep may hide no others. */
TEST(trace_keeps_the_unread_ones_and_lets_go_of_those_behind_them)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, ALICE);
	struct puppet early = puppet_start_as(ALICE), late = puppet_start_as(ALICE);
	uint32_t read_id, unread_id;
	int trace;

	args.buffer_size = 1 << 20;
	trace = start(args);
	read_id = puppet_do(early, act_add_and_write, 0);
	ASSERT_EQ(MANY, drain(trace)->count);
	unread_id = puppet_do(late, act_add_and_write, MANY);
	puppet_end(late);
	puppet_end(early);

	ASSERT_TRUE(trace_describes(trace, read_id));
	for (int i = 0; i < MANY / 100; i++)
		trace_describes(trace, read_id);
	ASSERT_FALSE(trace_describes(trace, read_id));
	ASSERT_TRUE(trace_describes(trace, unread_id));
	ASSERT_EQ(MANY, drain(trace)->count);
}
