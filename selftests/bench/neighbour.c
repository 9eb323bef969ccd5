// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: neighbour KIND
 *
 * Prints how many times as long Alice's fork, exit and wait take while Bob does the work of
 * KIND on another CPU as while he calls getppid(). The two take turns, and all the time of each
 * is summed, so that a rare long wait counts in full. Bob also has many idle threads.
 */
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "../abi/calls.h"
#include "../abi/must.h"
#include "../abi/system.h"

#define ROUNDS 20
#define TURN_NS 250000000
#define IDLE_THREADS 2000
#define ADDITIONS 10000
#define NEW_FACILITIES 1000
#define LARGE_FACILITIES 4 /* which have as many events as a process may */

struct kind {
	const char *name;
	void (*prepare)(void);
	void (*work)(void);
	int workers;
};

static struct {
	atomic_bool is_wanted;
	atomic_int ready, working;
} * bob;

static struct schema schema;
static char rules[LTT_RULES_SIZE_MAX];
static int running;

static void hold_hundred(void)
{
	struct typed typed;
	char name[8];

	for (int i = 0; i < 100; i++) {
		sprintf(name, "e%d", i);
		schema_add(&schema, name, LTT_LEVEL_INFO);
	}
	must_eq(0, call_register_typed("hundred", &schema, &typed));
}

static int start_own(void)
{
	struct ltt_start_args args = make_start_self(LTT_MODE_OVERWRITE, LTT_BUFFER_MIN);

	args.flags |= LTT_START_LANES;
	set_rules(&args, rules);
	return start(args);
}

/* The most rules that a trace may have, and as long as they may be. All events pass them. */
static void lengthen_rules(void)
{
	for (int i = 0; i < LTT_RULES_MAX; i++)
		sprintf(rules + strlen(rules), "%s-*%028d", i ? " " : "", i);
}

static void hold_large(void)
{
	struct typed typed;
	char name[64];

	for (int i = 0; i < LTT_EVENTS_MAX; i++) {
		sprintf(name, "%054d_", i);
		schema_add(&schema, name, LTT_LEVEL_INFO);
	}
	for (int i = 0; i < LARGE_FACILITIES; i++) {
		sprintf(name, "large%d", i);
		must_eq(0, call_register_typed(name, &schema, &typed));
	}
	lengthen_rules();
}

static void hold_additions(void)
{
	struct typed typed;

	for (int i = 0; i < ADDITIONS; i++)
		must_eq(0, call_add(i, &typed));
}

static void trace_large(void)
{
	hold_large();
	running = start_own();
}

static void trace_with_long_rules(void)
{
	lengthen_rules();
	running = start_own();
}

static void start_and_stop(void)
{
	close(start_own());
}

static void set_again(void)
{
	must_eq(0, call_set_rules(running, rules));
}

static void register_again(void)
{
	struct typed typed;

	must_eq(0, call_register_typed("large0", &schema, &typed));
}

/* A process cannot give a facility back, so each batch needs another. */
static void register_new(void)
{
	pid_t child = spawn();
	char name[32];

	for (int i = 0; !child && i < NEW_FACILITIES && bob->is_wanted; i++) {
		sprintf(name, "new-%d-%d", getpid(), i);
		hold(name);
	}
	if (!child)
		leave(false);
	must_eq(0, wait_for(child));
}

static const struct kind kinds[] = {
	{ "start", hold_hundred, start_and_stop, 1 },
	{ "start-four", hold_hundred, start_and_stop, 4 },
	{ "start-large", hold_large, start_and_stop, 1 },
	{ "start-many", hold_additions, start_and_stop, 1 },
	{ "register-large", hold_large, register_again, 1 },
	{ "register-new", trace_with_long_rules, register_new, 1 },
	{ "set", trace_large, set_again, 1 },
};

static void *idle(void *unused)
{
	pause();
	return unused;
}

static void *take_turns(void *argument)
{
	const struct kind *kind = argument;

	for (bob->ready++;; bob->working--) {
		while (!bob->is_wanted)
			(void)getppid();
		for (bob->working++; bob->is_wanted;)
			kind->work();
	}
	return NULL;
}

static void add_threads(int count, void *(*body)(void *), const void *argument)
{
	pthread_attr_t attributes;
	pthread_t thread;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, 64 << 10);
	while (count--)
		must_eq(0, pthread_create(&thread, &attributes, body, (void *)argument));
}

/* The idle threads are in a process of their own, or each fork of Bob's would copy their stacks. */
static void be_bob(const struct kind *kind)
{
	setpgid(0, 0);
	become(BOB);
	pin_to_cpu(1);
	if (spawn()) {
		eventually(bob->ready);
		kind->prepare();
		add_threads(kind->workers, take_turns, kind);
	} else {
		add_threads(IDLE_THREADS, idle, NULL);
		bob->ready++;
	}
	pause();
}

/* Adds to *@forks, and returns how long those took. */
static uint64_t fork_for_a_turn(unsigned long *forks)
{
	uint64_t began = now_ns(), took;

	do {
		pid_t child = spawn();

		if (!child)
			_exit(0);
		must_eq(0, wait_for(child));
		++*forks;
		took = now_ns() - began;
	} while (took < TURN_NS);
	return took;
}

static void be_alice(const struct kind *kind)
{
	unsigned long forks[2] = {};
	uint64_t time[2] = {};

	become(ALICE);
	pin_to_cpu(0);
	hold_hundred();
	eventually(bob->ready > kind->workers);
	for (int turn = 0; turn < 2 * ROUNDS; turn++) {
		bool beside = turn % 2;

		bob->is_wanted = beside;
		eventually(bob->working == (beside ? kind->workers : 0));
		time[beside] += fork_for_a_turn(&forks[beside]);
	}
	printf("%.2f\n", (double)time[1] / forks[1] * forks[0] / time[0]);
	exit(0);
}

int main(int argc, char **argv)
{
	const struct kind *kind = kinds, *end = kinds + sizeof(kinds) / sizeof(*kinds);
	pid_t alice, neighbour;
	int status;

	while (argc == 2 && kind < end && strcmp(kind->name, argv[1]))
		kind++;
	if (argc != 2 || kind == end)
		errx(2, "usage: neighbour KIND");

	bob = shared_memory(sizeof(*bob));
	neighbour = spawn();
	if (!neighbour)
		be_bob(kind);
	alice = spawn();
	if (!alice)
		be_alice(kind);
	status = wait_for(alice);
	kill(-neighbour, SIGKILL);
	return wait_for(neighbour) != -SIGKILL || status;
}
