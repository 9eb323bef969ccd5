// SPDX-License-Identifier: GPL-2.0
/* Schemas, rules and enable bytes. */
#include <endian.h>

#include "harness.h"

static struct schema schema;

static void schema_reset(void)
{
	schema.num_events = 0;
	schema.size = 0;
}

TEST(schema_is_part_of_the_identity)
{
	struct typed first = hold_typed("typed", "a b c d");

	ASSERT_EQ(first.id, hold_typed("typed", "a b c d").id);
	ASSERT_EQ(first.enable, hold_typed("typed", "a b c d").enable);
	ASSERT_NE(first.id, hold_typed("typed", "a b c e").id);
	ASSERT_NE(first.id, hold("typed"));
}

TEST(broken_schemas_are_refused)
{
	/* A byte of a schema of two 12-byte events, and a value that spoils it. */
	const size_t size_low = htole32(1) == 1 ? 0 : 3;
	const size_t faults[][2] = {
		{ size_low, 0 },
		{ size_low, 8 },
		{ size_low, 13 },
		{ size_low, 24 },
		{ size_low, 28 },
		{ 3 - size_low, 255 },
		{ 4, LTT_LEVEL_DEBUG + 1 },
		{ 5, 1 },
		{ 8, 0 },
		{ 11, 'x' },
		{ 23, 'x' },
	};
	char name[LTT_SCHEMA_NAME_MAX + 1] = "";
	struct typed typed;

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		schema_reset();
		schema_add(&schema, "one", LTT_LEVEL_DEBUG);
		schema_add(&schema, "two", LTT_LEVEL_DEBUG);
		schema.bytes[faults[i][0]] = faults[i][1];
		EXPECT_EQ(-EINVAL, call_register_typed("broken", &schema, &typed))
		TH_LOG("fault %zu", i);
	}

	schema_reset();
	memset(name, 'n', LTT_SCHEMA_NAME_MAX);
	schema_add(&schema, name, 0);
	ASSERT_EQ(-EINVAL, call_register_typed("broken", &schema, &typed));
	schema_reset();
	schema_add(&schema, name + 1, 0);
	schema.size += LTT_ALIGNMENT;
	ASSERT_EQ(-EINVAL, call_register_typed("broken", &schema, &typed));
	schema.size -= LTT_ALIGNMENT;
	ASSERT_EQ(0, call_register_typed("longest", &schema, &typed));
	schema.size = 0;
	ASSERT_EQ(-EINVAL, call_register_typed("broken", &schema, &typed));
	schema.size = LTT_SCHEMA_MAX + LTT_ALIGNMENT;
	ASSERT_EQ(-E2BIG, call_register_typed("broken", &schema, &typed));
	ASSERT_FALSE(facility_is_listed("broken"));
}

TEST(sized_structs_may_be_newer_but_not_shorter)
{
	struct {
		struct ltt_features known;
		uint32_t newer;
	} args = { .known.size = sizeof(args) };

	ASSERT_EQ(0, call_device(LTT_IOC_FEATURES, &args));
	ASSERT_EQ(sizeof(args), args.known.size);
	ASSERT_EQ(LTT_FORMAT_VERSION, args.known.format_version);
	args.newer = 1;
	ASSERT_EQ(-E2BIG, call_device(LTT_IOC_FEATURES, &args));
	args.known.size = sizeof(args.known) - 1;
	ASSERT_EQ(-EINVAL, call_device(LTT_IOC_FEATURES, &args));
	ASSERT_EQ(-EFAULT, call_device(LTT_IOC_FEATURES, NULL));
	ASSERT_EQ(-ENOTTY, call_device(LTT_IOC_STATUS, &args));
}

/* "10" if the first of two events is enabled. */
static const char *enabled(struct typed typed, int count)
{
	static char text[16];

	for (int i = 0; i < count; i++)
		text[i] = typed.enable[i] ? '1' : '0';
	text[count] = '\0';
	return text;
}

static int start_with(const char *rules, enum ltt_level level)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN);

	set_rules(&args, rules);
	args.flags = LTT_START_LEVEL;
	args.level = level;
	return call_start(&args);
}

TEST(rules_choose_events)
{
	static const char *const cases[][2] = {
		{ "", "11111" },
		{ "+net:open", "10000" },
		{ "+net:ope", "00000" },
		{ "+et:open", "00000" },
		{ "+*", "11111" },
		{ "+*:*e*", "11100" },
		{ "+n**t:open*", "11000" },
		{ "+net:?????", "00100" },
		{ "+net:*e*e*", "01000" },
		{ "+net:[a-c]*", "00110" },
		{ "+net:[!a-c]*", "11001" },
		{ "+net:[^o]* +*d", "01111" },
		{ "+net:a\\*", "00010" },
		{ "+net:[[]x[]]", "00001" },
		{ "+net:[x*", "00001" },
		{ "-net:open*", "00111" },
		{ "-*d +net:open*", "10000" },
		{ "+net:open +other:* +net:close", "10100" },
		{ "+0123456789012345678901234567890123456789012345678901234567 +net:opened",
		  "01000" },
	};
	struct typed net = hold_typed("net", "open opened close a* [x]");

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int trace = start_with(cases[i][0], LTT_LEVEL_DEBUG);
		char recorded[] = "00000";
		struct log *log;

		ASSERT_GE(trace, 0);
		EXPECT_STREQ(cases[i][1], enabled(net, 5)) TH_LOG("%s", cases[i][0]);
		for (int event = 0; event < 5; event++)
			ASSERT_EQ(0, call_trace(net.id, event, NULL, 0));
		log = drain(trace);
		for (size_t j = 0; j < log->count; j++)
			recorded[log->events[j].id]++;
		EXPECT_STREQ(cases[i][1], recorded);
		close(trace);
		ASSERT_STREQ("00000", enabled(net, 5));
	}
}

TEST(rules_apply_to_later_facilities_and_report_matches)
{
	int trace = start_with("+later:* +absent:* -later:b +plain:2", LTT_LEVEL_ERR);
	int all = start_with("+plain:2", LTT_LEVEL_DEBUG);
	uint32_t plain;

	ASSERT_EQ(0, get_status(trace).rules_matched);
	ASSERT_STREQ("10110", enabled(hold_typed("later", "a b c d e"), 5));
	ASSERT_EQ(0x5, get_status(trace).rules_matched);

	/* An untyped event is named by its id, and its level is debug. */
	plain = hold("plain");
	for (int event = 0; event < NUM_EVENTS; event++)
		ASSERT_EQ(0, call_trace(plain, event, NULL, 0));
	ASSERT_EQ(0, count_all(trace));
	ASSERT_EQ(1, count_all(all));
	ASSERT_EQ(2, drain(all)->events[0].id);
	ASSERT_FALSE(trace_describes(trace, plain));
	ASSERT_TRUE(trace_describes(all, plain));
}

TEST(bad_rules_are_refused)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_DISCARD, LTT_BUFFER_MIN);
	char rules[LTT_RULES_SIZE_MAX + 1] = "+a";

	ASSERT_EQ(-EINVAL, start_with("net:*", LTT_LEVEL_DEBUG));
	ASSERT_EQ(-EINVAL, start_with("+a +", LTT_LEVEL_DEBUG));
	ASSERT_EQ(-EINVAL, start_with("", LTT_LEVEL_DEBUG + 1));
	set_rules(&args, "+unended");
	args.rules_size--;
	ASSERT_EQ(-EINVAL, call_start(&args));
	args.rules = 0;
	ASSERT_EQ(-EFAULT, call_start(&args));

	for (int i = 1; i < LTT_RULES_MAX; i++)
		strcat(rules, " +a");
	ASSERT_GE(start_with(rules, 0), 0);
	ASSERT_EQ(-E2BIG, start_with(strcat(rules, " +a"), 0));
	memset(rules + 1, '?', LTT_RULES_SIZE_MAX - 1);
	ASSERT_EQ(-E2BIG, start_with(rules, 0));
	rules[LTT_RULES_SIZE_MAX - 1] = '\0';
	ASSERT_GE(start_with(rules, 0), 0);
}

TEST(bytes_are_the_union_of_the_traces)
{
	struct typed typed = hold_typed("union", "a b c");
	int first = start_with("+*:a +*:b", LTT_LEVEL_DEBUG);
	int second = start_with("+*:b +*:c", LTT_LEVEL_DEBUG);

	ASSERT_STREQ("111", enabled(typed, 3));
	close(first);
	ASSERT_STREQ("011", enabled(typed, 3));
	stop(second);
	ASSERT_STREQ("000", enabled(typed, 3));
}

TEST(each_process_has_its_own_bytes)
{
	struct puppet traced, sibling;
	int trace;

	ASSERT_FALSE(act_is_enabled(0));
	traced = puppet_start();
	sibling = puppet_start();
	trace = start(make_start(LTT_SCOPE_PROCESS, traced.pid));
	ASSERT_TRUE(puppet_do(traced, act_is_enabled, 0));
	ASSERT_FALSE(puppet_do(sibling, act_is_enabled, 0));
	ASSERT_FALSE(act_is_enabled(0));
	close(trace);

	trace = start_with("", LTT_LEVEL_DEBUG);
	traced = puppet_start();
	ASSERT_TRUE(puppet_do(traced, act_is_enabled, 0));
	close(trace);
	ASSERT_FALSE(puppet_do(traced, act_is_enabled, 0));
}

TEST(process_has_65536_enable_bytes)
{
	struct typed typed[4], extra;

	hold_typed("odd", "a b c");
	for (int i = 0; i < LTT_EVENTS_MAX; i++)
		schema_add(&schema, "e", i % 3 ? LTT_LEVEL_DEBUG : LTT_LEVEL_INFO);
	ASSERT_EQ(0, call_register_typed("big0", &schema, &typed[0]));
	ASSERT_EQ(0, call_register_typed("big1", &schema, &typed[1]));
	ASSERT_EQ(0, call_register_typed("big2", &schema, &typed[2]));
	ASSERT_EQ(-ENOSPC, call_register_typed("big3", &schema, &extra));
	schema.size = schema.size / LTT_EVENTS_MAX * (LTT_EVENTS_MAX - 3);
	schema.num_events -= 3;
	ASSERT_EQ(0, call_register_typed("big3", &schema, &typed[3]));

	ASSERT_GE(start_with("-big1:*", LTT_LEVEL_INFO), 0);
	for (int i = 0; i < 4; i++) {
		for (uint32_t event = 0; event < schema.num_events; event++)
			must_eq(i != 1 && event % 3 == 0, !!typed[i].enable[event]);
	}
	ASSERT_EQ(0, call_trace(typed[0].id, LTT_EVENTS_MAX - 1, NULL, 0));
}

static int call_list(pid_t pid, uint32_t after, void *buffer, uint32_t size)
{
	struct ltt_list_args args = { sizeof(args), pid, after, size, (uintptr_t)buffer };

	return call_device(LTT_IOC_LIST, &args);
}

static long act_list(long pid)
{
	char buffer[256];

	return call_list(pid, 0, buffer, sizeof(buffer));
}

TEST(list_gives_the_definitions_of_a_process)
{
	struct puppet alice = puppet_start_as(ALICE), bob = puppet_start_as(BOB);
	uint32_t plain = hold("plain");
	struct typed typed;
	struct {
		struct ltt_definition def;
		char rest[64];
	} got;

	schema_add(&schema, "event", LTT_LEVEL_INFO);
	ASSERT_EQ(0, call_register_typed("listed", &schema, &typed));

	ASSERT_EQ(0, call_list(getpid(), 0, &got, sizeof(got)));
	ASSERT_EQ(plain, got.def.fac_id);
	ASSERT_EQ(0, call_list(getpid(), plain, &got, sizeof(got)));
	ASSERT_EQ(typed.id, got.def.fac_id);
	ASSERT_STREQ("listed", got.rest);
	ASSERT_EQ(schema.size, got.def.schema_size);
	ASSERT_EQ(0, memcmp(schema.bytes, got.rest + got.def.name_size, schema.size));
	ASSERT_EQ(-EMSGSIZE, call_list(getpid(), plain, &got, got.def.size - 1));
	ASSERT_EQ(-ENOENT, call_list(getpid(), typed.id, &got, sizeof(got)));
	ASSERT_EQ(-EFAULT, call_list(getpid(), 0, NULL, sizeof(got)));
	ASSERT_EQ(-ESRCH, act_list(INT32_MAX));

	ASSERT_EQ(-ENOENT, act_list(alice.pid));
	puppet_do(alice, act_hold, 0);
	ASSERT_EQ(0, puppet_do(alice, act_list, alice.pid));
	ASSERT_EQ(-EPERM, puppet_do(bob, act_list, alice.pid));
}
