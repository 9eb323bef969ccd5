// SPDX-License-Identifier: GPL-2.0
/* What an ordinary user may record and see. */
#include <linux/capability.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "users.h"

static long act_count(long trace)
{
	return count_all(trace);
}

static long act_stop(long trace)
{
	stop(trace);
	return close(trace);
}

static long act_trace_id(long trace)
{
	return get_status(trace).id;
}

static long act_open_after(long id)
{
	return call_open("", id, LTT_OPEN_NEXT);
}

static long act_open_name(long unused)
{
	return call_open(settings->name, unused, 0);
}

static bool is_recorded(struct puppet recorder, int trace, struct puppet writer)
{
	long before = puppet_do(recorder, act_count, trace);

	must_eq(0, puppet_do(writer, act_write, 0));
	return puppet_do(recorder, act_count, trace) == before + 1;
}

TEST_F(users, everything_needs_perfmon_or_sys_admin)
{
	ASSERT_EQ(-EPERM, start_by(self->alice, LTT_SCOPE_ALL, 0));
	ASSERT_EQ(-EPERM, start_by(self->alice, LTT_SCOPE_USER, BOB));
	ASSERT_EQ(-EPERM, start_by(self->alice, LTT_SCOPE_PROCESS, self->bob.pid));
	ASSERT_EQ(-EPERM, start_by(self->alice, LTT_SCOPE_PROCESS, getpid()));
	ASSERT_EQ(-EPERM, start_by(start_alice_with(CAP_SYS_PTRACE), LTT_SCOPE_ALL, 0));
	ASSERT_GE(start_by(start_alice_with(CAP_PERFMON), LTT_SCOPE_ALL, 0), 0);
	ASSERT_GE(start_by(start_alice_with(CAP_SYS_ADMIN), LTT_SCOPE_ALL, 0), 0);
}

/* Becomes Alice in all but the uid (0 to 3) or gid (4 to 7) that is numbered. */
static long act_differ(long which)
{
	uid_t ids[8] = { ALICE, ALICE, ALICE, ALICE, ALICE, ALICE, ALICE, ALICE };

	ids[which] = BOB;
	must(!prctl(PR_SET_SECUREBITS, 1 << 2 /* SECURE_NO_SETUID_FIXUP */));
	must(!setresgid(ids[4], ids[5], ids[6]) && !setresuid(ids[0], ids[1], ids[2]));
	setfsgid(ids[7]);
	setfsuid(ids[3]);
	must(!act_drop_capabilities(0));
	return prctl(PR_SET_DUMPABLE, 1);
}

TEST_F(users, every_id_must_be_the_recorders_and_no_capability_more)
{
	int trace = start_by(self->alice, LTT_SCOPE_USER, ALICE);
	struct puppet writer;

	for (int which = 0; which <= 8; which++) {
		if (which < 8) {
			writer = puppet_start();
			puppet_do(writer, act_differ, which);
		} else {
			writer = start_alice_with(CAP_NET_RAW);
		}
		EXPECT_FALSE(puppet_do(writer, act_is_enabled, 0)) TH_LOG("case %d", which);
		EXPECT_FALSE(is_recorded(self->alice, trace, writer));
		EXPECT_EQ(-EPERM, start_by(self->alice, LTT_SCOPE_PROCESS, writer.pid));
		puppet_end(writer);
	}
	ASSERT_TRUE(is_recorded(self->alice, trace, puppet_start_as(ALICE)));
}

static long act_use_other_uid(long uid)
{
	return seteuid(uid);
}

TEST_F(users, rights_are_checked_at_each_event)
{
	struct puppet recorder = start_alice_with(CAP_SETUID);
	struct puppet writer = start_alice_with(CAP_SETUID);
	int trace = start_by(recorder, LTT_SCOPE_PROCESS, writer.pid);

	ASSERT_TRUE(is_recorded(recorder, trace, writer));
	ASSERT_EQ(0, puppet_do(writer, act_use_other_uid, BOB));
	ASSERT_FALSE(is_recorded(recorder, trace, writer));
}

TEST_F(users, undumpable_process_stays_only_in_a_process_scope)
{
	struct puppet writer = puppet_start_as(ALICE);
	int by_pid = start_by(self->alice, LTT_SCOPE_PROCESS, writer.pid);
	int by_uid = start_by(self->alice, LTT_SCOPE_USER, ALICE);

	ASSERT_TRUE(is_recorded(self->alice, by_uid, writer));
	puppet_do(writer, act_set_dumpable, 0);
	ASSERT_TRUE(is_recorded(self->alice, by_pid, writer));
	ASSERT_FALSE(is_recorded(self->alice, by_uid, writer));
	ASSERT_EQ(-EPERM, start_by(self->alice, LTT_SCOPE_PROCESS, writer.pid));
}

TEST_F(users, setuid_or_unreadable_program_leaves_the_scope)
{
	const mode_t modes[] = { 0755, 04755, 02755, 0711 };

	for (size_t i = 0; i < ARRAY_SIZE(modes); i++) {
		struct puppet writer = puppet_start_as(ALICE);
		int trace = start_by(self->alice, LTT_SCOPE_PROCESS, writer.pid);

		puppet_exec(writer, copy_self("/tmp/copy", BOB, modes[i]));
		EXPECT_EQ(!i, puppet_do(writer, act_is_enabled, 0)) TH_LOG("mode %o", modes[i]);
		EXPECT_EQ(!i, is_recorded(self->alice, trace, writer));
		puppet_end(writer);
	}
}

static long act_open_cgroup(long unused)
{
	(void)unused;
	return open("/tmp/cgroup", O_RDONLY);
}

static long act_describes(long trace)
{
	return trace_describes(trace, settings->target);
}

TEST_F(users, cgroup_scope_leaves_other_users_untouched)
{
	uint32_t bobs = puppet_do(self->bob, act_hold, 0);
	int trace =
		start_by(self->alice, LTT_SCOPE_CGROUP, puppet_do(self->alice, act_open_cgroup, 0));

	ASSERT_FALSE(puppet_do(self->bob, act_is_enabled, 0));
	ASSERT_FALSE(is_recorded(self->alice, trace, self->bob));
	settings->target = bobs;
	ASSERT_FALSE(puppet_do(self->alice, act_describes, trace));
	ASSERT_TRUE(is_recorded(self->alice, trace, puppet_start_as(ALICE)));
}

static long act_open_unit(long unused)
{
	(void)unused;
	return open("/tmp/cgroup/ltt-unit", O_RDONLY);
}

TEST_F(users, cgroup_that_is_made_again_gives_no_more_rights)
{
	struct puppet hers = puppet_start_as(ALICE);
	int trace;

	close(make_cgroup("ltt-unit"));
	trace = start_by(self->alice, LTT_SCOPE_CGROUP, puppet_do(self->alice, act_open_unit, 0));
	remove_cgroup("ltt-unit");
	close(make_cgroup("ltt-unit"));
	move_to_cgroup("ltt-unit", hers.pid);
	move_to_cgroup("ltt-unit", self->bob.pid);

	EXPECT_TRUE(is_recorded(self->alice, trace, hers));
	EXPECT_FALSE(is_recorded(self->alice, trace, self->bob));
	EXPECT_FALSE(puppet_do(self->bob, act_is_enabled, 0));
	move_to_cgroup("", hers.pid);
	move_to_cgroup("", self->bob.pid);
	remove_cgroup("ltt-unit");
}

TEST_F(users, process_that_becomes_the_users_is_picked_up)
{
	struct puppet calls = puppet_start(), waits = puppet_start();
	int trace;

	puppet_do(calls, act_hold, 0);
	puppet_do(waits, act_hold, 0);
	trace = start_by(self->alice, LTT_SCOPE_USER, ALICE);
	ASSERT_FALSE(is_recorded(self->alice, trace, calls));
	ASSERT_FALSE(puppet_do(waits, act_is_enabled, 0));

	puppet_do(calls, act_become, ALICE);
	ASSERT_TRUE(is_recorded(self->alice, trace, calls));
	puppet_do(waits, act_become, ALICE);
	eventually(puppet_do(waits, act_is_enabled, 0));
}

TEST_F(users, owner_may_trace_a_container_but_not_the_other_way)
{
	struct puppet contained = start_contained(100000), as_alice = start_contained(ALICE);
	int trace = start_by(self->alice, LTT_SCOPE_PROCESS, contained.pid);

	ASSERT_TRUE(is_recorded(self->alice, trace, contained));
	ASSERT_EQ(-EPERM, start_by(self->bob, LTT_SCOPE_PROCESS, contained.pid));
	ASSERT_EQ(-EPERM, start_by(contained, LTT_SCOPE_ALL, 0));
	ASSERT_EQ(-EPERM, start_by(as_alice, LTT_SCOPE_PROCESS, self->alice.pid));
	ASSERT_EQ(-ENOENT, puppet_do(as_alice, act_open_after, 0));
}

TEST_F(users, only_ones_own_descendants_may_be_blocked)
{
	*settings = make_start(LTT_SCOPE_PROCESS, puppet_start_as(ALICE).pid);
	settings->mode = LTT_MODE_BLOCK;
	ASSERT_EQ(-EPERM, puppet_do(self->alice, act_start, 0));
	settings->target = self->alice.pid;
	ASSERT_GE(puppet_do(self->alice, act_start, 0), 0);
	settings->scope = LTT_SCOPE_USER;
	settings->target = ALICE;
	ASSERT_EQ(-EPERM, puppet_do(self->alice, act_start, 0));
}

static int start_named_by(struct puppet recorder, uid_t uid)
{
	*settings = make_start(LTT_SCOPE_USER, uid);
	strcpy(settings->name, "mine");
	return puppet_do(recorder, act_start, 0);
}

TEST_F(users, traces_and_names_are_private)
{
	int alices = start_named_by(self->alice, ALICE);
	long id = puppet_do(self->alice, act_trace_id, alices);
	struct puppet perfmon = start_alice_with(CAP_PERFMON);
	int bobs;

	start(make_start(LTT_SCOPE_ALL, 0));
	start_by(perfmon, LTT_SCOPE_ALL, 0);
	strcpy(settings->name, "mine");
	EXPECT_EQ(-ENOENT, puppet_do(self->bob, act_open_after, 0));
	EXPECT_EQ(-ENOENT, puppet_do(self->bob, act_open_name, 0));
	EXPECT_EQ(-ENOENT, puppet_do(self->alice, act_open_after, id));
	EXPECT_GE(puppet_do(puppet_start_as(ALICE), act_open_name, 0), 0);
	EXPECT_EQ(ALICE, get_status(call_open("", id, 0)).owner);
	EXPECT_EQ(0, access(DEBUGFS "/traces/mine@4001/cpu0", F_OK));

	bobs = start_named_by(self->bob, BOB);
	puppet_do(self->alice, act_stop, alices);
	puppet_do(self->bob, act_stop, bobs);
}
