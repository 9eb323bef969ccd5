// SPDX-License-Identifier: GPL-2.0
/* What an ordinary user's trace shows of threads that it may not trace: nothing. */
#include <sys/socket.h>

#include "../abi/users.h"
#include "events.h"

#define SECRET "secret"

static const enum ltt_scope_type scopes[] = { LTT_SCOPE_PROCESS, LTT_SCOPE_USER, LTT_SCOPE_CGROUP };

static long act_open_root_cgroup(long unused)
{
	return open("/tmp/cgroup", O_RDONLY | unused);
}

static long act_trace_id(long trace)
{
	return get_status(trace).id;
}

/* Alice starts a trace that has @target in its scope. Returns a descriptor of ours for it. */
static int start_by_alice(struct puppet alice, enum ltt_scope_type scope, struct puppet target)
{
	int trace;

	*settings = make_start_sched(scope, scope == LTT_SCOPE_USER ? ALICE : target.pid);
	settings->buffer_size = 256 << 10;
	if (scope == LTT_SCOPE_CGROUP)
		settings->target = puppet_do(alice, act_open_root_cgroup, 0);
	trace = puppet_do(alice, act_start, 0);
	must(trace >= 0);
	return call_open("", puppet_do(alice, act_trace_id, trace), 0);
}

/* Is @pid or the secret name in any event, as its thread or as the other party? */
static bool shows(const struct log *log, uint32_t pid)
{
	for (size_t i = 0; i < log->count; i++) {
		const struct event *event = &log->events[i];

		if (event->thread.pid == pid || !strcmp(event->thread.comm, SECRET) ||
		    memmem(event->data, event->size, SECRET, strlen(SECRET)))
			return true;
		if (event->id <= LTT_SCHED_ON_CPU && other_of(event).pid == pid)
			return true;
	}
	return false;
}

static long act_echo(long number)
{
	return number;
}

/* Wakes it from its sleep, and returns when it sleeps again. */
static void wake(struct puppet puppet)
{
	wait_until_off_cpu(puppet.pid, 'S');
	puppet_do(puppet, act_echo, 0);
	wait_until_off_cpu(puppet.pid, 'S');
}

static long act_pin(long cpu)
{
	pin_to_cpu(cpu);
	return 0;
}

static long act_hide(long unused)
{
	return prctl(PR_SET_DUMPABLE, unused) || prctl(PR_SET_NAME, SECRET);
}

static long act_signal(long pid)
{
	return kill(pid, SIGCONT);
}

TEST_F(users, others_are_another_task)
{
	struct puppet target = puppet_start_as(ALICE), agent = puppet_start_as(ALICE);
	struct puppet friend = puppet_start_as(ALICE);
	const struct puppet all[] = { target, agent, friend, self->bob };

	/* On one CPU, each of them comes before and after the target. */
	pin_to_cpu(0);
	for (size_t i = 0; i < ARRAY_SIZE(all); i++)
		puppet_do(all[i], act_pin, 0);
	puppet_do(agent, act_hide, 0);

	for (size_t i = 0; i < ARRAY_SIZE(scopes); i++) {
		int trace = start_by_alice(self->alice, scopes[i], target);
		struct puppet wakers[] = { agent, friend };
		struct log *log;

		wake(target);
		log = drain(trace);
		ASSERT_EQ(LTT_TASK_HIDDEN,
			  other_of(find_event(log, NULL, target.pid, LTT_SCHED_WAKEUP)).kind);
		ASSERT_TRUE(off_cpu_of(find_sleep(log, target.pid, SYS_read)).has_arg);
		ASSERT_FALSE(shows(log, getpid()));

		for (size_t w = 0; w < ARRAY_SIZE(wakers); w++) {
			kill(target.pid, SIGSTOP);
			wait_until_off_cpu(target.pid, 'T');
			drain(trace);
			ASSERT_EQ(0, puppet_do(wakers[w], act_signal, target.pid));
			wake(target);
			wake(self->bob);
			log = drain(trace);
			ASSERT_EQ(
				w ? friend.pid : 0,
				other_of(find_event(log, NULL, target.pid, LTT_SCHED_WAKEUP)).pid);
			ASSERT_FALSE(shows(log, agent.pid) || shows(log, self->bob.pid));
		}
		stop(trace);
	}
}

TEST_F(users, an_undumpable_thread_shows_no_argument_or_leaves)
{
	for (size_t i = 0; i < ARRAY_SIZE(scopes); i++) {
		struct puppet target = puppet_start_as(ALICE);
		int trace = start_by_alice(self->alice, scopes[i], target);
		struct log *log;

		puppet_do(target, act_set_dumpable, 0);
		wait_until_off_cpu(target.pid, 'S');
		drain(trace);
		wake(target);
		puppet_end(target);
		log = drain(trace);
		ASSERT_EQ(scopes[i] == LTT_SCOPE_PROCESS, shows(log, target.pid));
		if (scopes[i] == LTT_SCOPE_PROCESS)
			ASSERT_FALSE(off_cpu_of(find_sleep(log, target.pid, SYS_read)).has_arg);
		stop(trace);
	}
}

TEST_F(users, a_crash_shows_though_the_memory_has_gone)
{
	for (size_t i = 0; i < ARRAY_SIZE(scopes); i++) {
		struct puppet target = puppet_start_as(ALICE);
		int trace = start_by_alice(self->alice, scopes[i], target);
		struct log *log;

		wait_until_off_cpu(target.pid, 'S');
		kill(target.pid, SIGTERM);
		ASSERT_EQ(-SIGTERM, wait_for(target.pid));
		log = drain(trace);
		ASSERT_NE(NULL, find_event(log, NULL, target.pid, LTT_SCHED_WAKEUP));
		ASSERT_EQ(SIGTERM,
			  event_word(find_event(log, NULL, target.pid, LTT_SCHED_EXIT), 1));
		stop(trace);
	}
}

static long act_fork(long unused)
{
	pid_t child = spawn();

	if (!child)
		leave(usleep(1000 + unused));
	return wait_for(child) ? -1 : child;
}

TEST_F(users, a_setuid_or_unreadable_program_is_not_shown)
{
	const mode_t modes[] = { 0755, 04755, 02755, 0711 };

	for (size_t i = 0; i < ARRAY_SIZE(scopes) * ARRAY_SIZE(modes); i++) {
		struct puppet target = puppet_start_as(ALICE);
		int trace = start_by_alice(self->alice, scopes[i / ARRAY_SIZE(modes)], target);
		mode_t mode = modes[i % ARRAY_SIZE(modes)];
		bool is_plain = mode == 0755;
		pid_t child;

		puppet_exec(target, copy_self("/tmp/" SECRET, BOB, mode));
		wait_until_off_cpu(target.pid, 'S');
		EXPECT_EQ(is_plain, shows(drain(trace), -1)) TH_LOG("case %zu", i);
		child = puppet_do(target, act_fork, 0);
		EXPECT_EQ(is_plain, shows(drain(trace), child)) TH_LOG("case %zu", i);
		wake(target);
		puppet_end(target);
		EXPECT_EQ(is_plain, shows(drain(trace), target.pid)) TH_LOG("case %zu", i);
		stop(trace);
	}
}

static void *preempt_for_ever(void *unused)
{
	must(!sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	for (;;)
		usleep(200);
	return unused;
}

/* Exec renames a thread a moment before it gives it the new rights. */
TEST_F(users, a_setuid_programs_name_is_not_shown_before_it_has_its_rights)
{
	int trace = start_by_alice(self->alice, LTT_SCOPE_USER, self->alice);
	const char *program = copy_self("/tmp/" SECRET, BOB, 04755);
	pthread_t thread;

	pin_to_cpu(0);
	ASSERT_EQ(0, pthread_create(&thread, NULL, preempt_for_ever, NULL));
	for (int i = 0; i < 20; i++) {
		struct puppet target = puppet_start_as(ALICE);

		puppet_exec(target, program);
		puppet_end(target);
		ASSERT_FALSE(shows(drain(trace), -1));
	}
}

/* Nothing takes the CPU from a real-time thread, so no switch shows that it is undumpable. */
TEST_F(users, a_thread_that_drops_its_rights_and_exits_is_not_shown)
{
	int trace = start_by_alice(self->alice, LTT_SCOPE_USER, self->alice);

	ASSERT_EQ(0, sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	for (int i = 0; i < 5; i++) {
		pid_t child = spawn();

		if (!child)
			leave(setresgid(ALICE, ALICE, ALICE) || setresuid(ALICE, ALICE, ALICE));
		ASSERT_EQ(0, wait_for(child));
		ASSERT_FALSE(shows(drain(trace), child));
	}
}

/* In a new pid namespace, process 1 traces itself and sleeps until an outsider wakes it. */
static void trace_in_container(void)
{
	int trace = start(make_start_sched(LTT_SCOPE_PROCESS, 1));
	int by_uid = start(make_start_sched(LTT_SCOPE_USER, 0));
	const struct event *event;
	struct log *log;
	pid_t child;

	must_eq(1, write(STDIN_FILENO, "", 1));
	must_eq(1, read(STDIN_FILENO, &(char){ 0 }, 1));
	child = act_fork(0);
	log = drain(trace);
	event = find_event(log, find_sleep(log, 1, SYS_read), 1, LTT_SCHED_WAKEUP);
	must_eq(LTT_TASK_HIDDEN, other_of(event).kind);
	must_eq(child, event_word(find_event(log, NULL, 1, LTT_SCHED_FORK), 0));
	must(child == 2 && find_event(log, NULL, 2, LTT_SCHED_EXIT));

	/* The outsider has the same uid. */
	log = drain(by_uid);
	must(find_event(log, NULL, 2, LTT_SCHED_EXIT));
	for (size_t i = 0; i < log->count; i++)
		must(log->events[i].thread.tid);
}

TEST(a_container_sees_its_own_numbers)
{
	pid_t child;
	int ends[2];

	ASSERT_EQ(0, socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	ASSERT_EQ(0, unshare(CLONE_NEWPID));
	child = spawn();
	if (!child) {
		dup2(ends[1], STDIN_FILENO);
		trace_in_container();
		_exit(0);
	}
	ASSERT_EQ(1, read(ends[0], &(char){ 0 }, 1));
	wait_until_off_cpu(child, 'S');
	ASSERT_EQ(1, write(ends[0], "", 1));
	ASSERT_EQ(0, wait_for(child));
}
