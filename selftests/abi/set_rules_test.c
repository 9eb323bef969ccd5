// SPDX-License-Identifier: GPL-2.0
/* Replacing the rules of a running trace. */
#include "numbers.h"

static int start_with(const char *words, enum ltt_mode mode)
{
	struct ltt_start_args args = make_start_self(mode, 0);

	set_rules(&args, words);
	return start(args);
}

static bool takes(int trace, uint32_t id, uint32_t event)
{
	uint64_t before = count_all(trace);

	must_eq(0, call_trace(id, event, NULL, 0));
	return count_all(trace) > before;
}

TEST(new_rules_hold_on_return_and_what_was_buffered_stays)
{
	struct typed old = hold_typed("old", "a b"), new = hold_typed("new", "a b");
	int trace = start_with("+old:*", LTT_MODE_DISCARD);
	const struct log *log;

	ASSERT_TRUE(get_features().flags & LTT_FEATURE_SET_RULES);
	ASSERT_TRUE(takes(trace, old.id, 0));
	ASSERT_EQ(0, call_set_rules(trace, "+none:* +new:* -*:b"));
	ASSERT_EQ(6, get_status(trace).rules_matched);
	ASSERT_FALSE(old.enable[0] || old.enable[1] || new.enable[1]);
	ASSERT_TRUE(new.enable[0]);
	ASSERT_FALSE(takes(trace, old.id, 0));
	ASSERT_FALSE(takes(trace, new.id, 1));
	ASSERT_TRUE(takes(trace, new.id, 0));

	ASSERT_TRUE(trace_describes(trace, old.id));
	ASSERT_TRUE(trace_describes(trace, new.id));
	log = drain(trace);
	ASSERT_EQ(2, log->count);
	ASSERT_EQ(old.id, log->events[0].fac_id);

	ASSERT_EQ(0, call_set_rules(trace, ""));
	ASSERT_TRUE(old.enable[1] && new.enable[1]);
	close(trace);
	ASSERT_FALSE(old.enable[1] || new.enable[1]);
}

TEST(level_is_replaced_too)
{
	struct ltt_set_rules_args args = { .size = sizeof(args),
					   .flags = LTT_START_LEVEL,
					   .level = LTT_LEVEL_ERR };
	int trace = start_with("", LTT_MODE_DISCARD);
	uint32_t id = hold("plain");

	ASSERT_EQ(0, call_ioctl(trace, LTT_IOC_SET_RULES, &args));
	ASSERT_EQ(LTT_LEVEL_ERR, get_status(trace).level);
	ASSERT_FALSE(takes(trace, id, 0));
	ASSERT_EQ(0, call_set_rules(trace, ""));
	ASSERT_EQ(LTT_LEVEL_DEBUG, get_status(trace).level);
	ASSERT_TRUE(takes(trace, id, 0));
}

TEST(reader_gets_a_definition_that_it_had_passed_over)
{
	int trace = start_with("+first:*", LTT_MODE_DISCARD);
	int definitions = call_ioctl(trace, LTT_IOC_FACILITIES, NULL);
	uint32_t second = hold("second");
	size_t size;

	hold("first");
	ASSERT_FALSE(catalog_has(definitions, second));
	ASSERT_EQ(0, call_set_rules(trace, "+second:*"));
	ASSERT_EQ(second, ((struct ltt_definition *)read_all(definitions, &size))->fac_id);
}

TEST(other_processes_get_the_new_rules_and_so_do_later_ones)
{
	struct ltt_start_args args = make_start(LTT_SCOPE_USER, ALICE);
	struct puppet inside = puppet_start_as(ALICE), outside = puppet_start();
	int trace;

	set_rules(&args, "-*");
	trace = start(args);
	ASSERT_FALSE(puppet_do(inside, act_is_enabled, 0));
	ASSERT_FALSE(puppet_do(outside, act_is_enabled, 0));

	ASSERT_EQ(0, call_set_rules(trace, "+puppet:*"));
	puppet_do(inside, act_write_from_child, 0);
	puppet_do(outside, act_become, ALICE);
	ASSERT_TRUE(puppet_do(outside, act_is_enabled, 0));
	puppet_do(outside, act_write, 0);
	ASSERT_EQ(2, count_all(trace));

	/* The facility is kept for those events while nobody holds it. */
	puppet_end(inside);
	puppet_end(outside);
	ASSERT_EQ(0, call_set_rules(trace, "-*"));
	ASSERT_FALSE(puppet_do(puppet_start_as(ALICE), act_is_enabled, 0));
}

/* Matching these takes many steps, between which the lock is let go. */
TEST(each_event_of_a_large_facility_gets_its_verdict)
{
	static struct schema schema;
	char name[LTT_NAME_MAX] = {}, event[16];
	int trace = start_with("+n*nz:*7", LTT_MODE_DISCARD);
	struct typed typed;

	for (int i = 0; i < LTT_EVENTS_MAX; i++) {
		sprintf(event, "%d", i);
		schema_add(&schema, event, LTT_LEVEL_INFO);
	}
	memset(name, 'n', sizeof(name) - 2);
	strcat(name, "z");
	ASSERT_EQ(0, call_register_typed(name, &schema, &typed));
	for (int i = 0; i < LTT_EVENTS_MAX; i++)
		must_eq(i % 10 == 7, typed.enable[i]);
	ASSERT_EQ(0, call_set_rules(trace, "-*z:*7"));
	for (int i = 0; i < LTT_EVENTS_MAX; i++)
		must_eq(i % 10 != 7, typed.enable[i]);
}

TEST(event_that_both_rules_want_is_never_missed)
{
	static const char *const rules[] = { "+*:kept", "-*:other", "" };
	struct typed typed = hold_typed("both", "kept other");
	int trace = start_with("", LTT_MODE_DISCARD);
	atomic_uint *changes = shared_memory(sizeof(*changes));
	uint32_t number = 0;
	pid_t setter = spawn();

	for (; !setter; (*changes)++)
		must_eq(0, call_set_rules(trace, rules[*changes % ARRAY_SIZE(rules)]));
	eventually(*changes);
	while (number < 20000 && *changes < 2000) {
		must(typed.enable[0]);
		must_eq(0, write_number(typed.id, number++));
	}
	kill(setter, SIGKILL);
	ASSERT_EQ(-SIGKILL, wait_for(setter));
	ASSERT_TRUE(has_numbers(drain(trace), 0, number));
}

#define SETTERS 4

TEST(child_that_is_forked_while_rules_change_without_pause_gets_them)
{
	pid_t setters[SETTERS];
	int traces[SETTERS];
	struct typed last;

	for (int i = 0; i < 500; i++)
		ASSERT_EQ(0, call_add(i, &last));
	for (int i = 0; i < SETTERS; i++)
		traces[i] = start_with("-*", LTT_MODE_OVERWRITE);
	for (int i = 0; i < SETTERS; i++) {
		setters[i] = spawn();
		if (!setters[i])
			prctl(PR_SET_PDEATHSIG, SIGKILL);
		while (!setters[i])
			must_eq(0, call_set_rules(traces[i], ""));
	}

	for (int i = 0; i < 10; i++) {
		pid_t child = spawn();

		if (!child) {
			eventually(last.enable[0]);
			leave(false);
		}
		ASSERT_EQ(0, wait_for(child));
	}
	for (int i = 0; i < SETTERS; i++)
		kill(setters[i], SIGKILL);
}

TEST(descriptor_alone_is_not_enough)
{
	int trace = start_with("-*", LTT_MODE_DISCARD);

	become(ALICE);
	ASSERT_EQ(-EPERM, call_set_rules(trace, ""));
	stop(trace);
}

TEST(refusal_changes_nothing)
{
	struct ltt_set_rules_args args = { .size = sizeof(args), .flags = LTT_START_LANES };
	int trace = start_with("+kept:0", LTT_MODE_DISCARD);
	uint32_t id = hold("kept");

	ASSERT_EQ(-EINVAL, call_ioctl(trace, LTT_IOC_SET_RULES, &args));
	args = (struct ltt_set_rules_args){ .size = sizeof(args), .level = LTT_LEVEL_ERR };
	ASSERT_EQ(-EINVAL, call_ioctl(trace, LTT_IOC_SET_RULES, &args));
	args = (struct ltt_set_rules_args){ .size = sizeof(args), .rules_size = 4 };
	args.rules = (uintptr_t)bad_address();
	ASSERT_EQ(-EFAULT, call_ioctl(trace, LTT_IOC_SET_RULES, &args));
	args.rules_size = LTT_RULES_SIZE_MAX + 1;
	ASSERT_EQ(-E2BIG, call_ioctl(trace, LTT_IOC_SET_RULES, &args));
	ASSERT_EQ(-EINVAL, call_set_rules(trace, "+kept:1 unsigned"));
	ASSERT_TRUE(takes(trace, id, 0));
	ASSERT_FALSE(takes(trace, id, 1));

	stop(trace);
	ASSERT_EQ(-ESRCH, call_set_rules(trace, ""));
}
