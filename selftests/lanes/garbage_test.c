// SPDX-License-Identifier: GPL-2.0
/*
 * A process that writes nonsense into its lanes can spoil only its own events.
 * LTT_SEED chooses the nonsense, and LTT_STRESS_SECONDS sets how long it goes on.
 */
#include <sys/resource.h>

#include "../abi/harness.h"
#include "lanes.h"

#define GOOD 5

/* Returns the lane with GOOD events in it. The thread may lose its CPU at any time, though. */
static struct ltt_lane *fill_lane(int trace)
{
	open_lane();
	drain(trace);
	open_lane();
	write_numbers(GOOD);
	return own_lane(0);
}

static void add_record(struct ltt_lane *lane, uint32_t fac_id, uint32_t id, uint32_t size)
{
	struct ltt_record record = { 0, fac_id, id << LTT_RECORD_SIZE_BITS | size };
	uint32_t head = __atomic_load_n(&lane->head, __ATOMIC_RELAXED);

	memcpy((char *)lane + head, &record, sizeof(record));
	__atomic_store_n(&lane->head, head + sizeof(record), __ATOMIC_RELEASE);
}

enum damage {
	CONTROL_RECORD,
	FACILITY_NOT_HELD,
	NO_SUCH_EVENT,
	PAYLOAD_PAST_HEAD,
	HEAD_PAST_LIMIT,
	HEAD_NOT_ALIGNED,
	HEAD_IN_HEADER,
	NUM_DAMAGES
};

static void damage(struct ltt_lane *lane, enum damage damage, uint32_t not_held)
{
	const struct ltt_site *site = SITE(lane, number);

	if (damage == CONTROL_RECORD)
		add_record(lane, 0, LTT_CONTROL_THREAD, 0);
	else if (damage == FACILITY_NOT_HELD)
		add_record(lane, not_held, 0, 0);
	else if (damage == NO_SUCH_EVENT)
		add_record(lane, site->fac_id, 100, 0);
	else if (damage == PAYLOAD_PAST_HEAD)
		add_record(lane, site->fac_id, site->event_id, 4);
	else if (damage == HEAD_PAST_LIMIT)
		lane->head = lane->limit = LTT_LANE_SIZE;
	else
		lane->head = damage == HEAD_IN_HEADER ? 4 : lane->head + 1;
}

static long count_switches(void)
{
	struct rusage usage;

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_nvcsw + usage.ru_nivcsw;
}

TEST(malformed_lane_is_one_loss_and_the_next_is_sound)
{
	int trace = start(make_start_lanes(LTT_MODE_DISCARD, 0));
	uint32_t not_held = puppet_do(puppet_start(), act_hold, 0);

	pin_to_cpu(0);
	for (enum damage kind = 0; kind < NUM_DAMAGES;) {
		long switches = count_switches();
		uint64_t lost = get_status(trace).counts.discarded;
		struct log *log;

		damage(fill_lane(trace), kind, not_held);
		lost = get_status(trace).counts.discarded - lost;
		switches -= count_switches();
		log = drain_all_but_warm_up(trace);
		/* A switch may have emptied the lane under our hands, so that try says nothing. */
		if (switches)
			continue;
		ASSERT_EQ(1, lost);
		/* What comes before a bad record is kept, but a bad head leaves nothing to go by. */
		ASSERT_LE(log->count, GOOD);
		check_numbers(log, kind < HEAD_PAST_LIMIT ? GOOD : log->count);
		kind++;
	}
	fill_lane(trace);
	check_numbers(drain_all_but_warm_up(trace), GOOD);
}

static struct shared {
	atomic_bool done;
	atomic_uint written, may_write;
} * shared;

static void *scribble_from_aside(void *seed)
{
	while (!shared->done)
		scribble(seed, SITE(lane, number));
	return NULL;
}

/* Another test's trace takes the lanes away when it starts or stops, and only typed calls count. */
static void earn_lanes_again(void)
{
	for (int calls = 1; !is_offered() && !shared->done; calls++) {
		ltt_trace(warm, up);
		if (calls % 128 == 0)
			usleep(100000);
	}
}

/* Its calls keep opening lanes, while both threads fill them with nonsense. */
static __attribute__((noreturn)) void be_the_vandal(unsigned int seed)
{
	unsigned int other_seed = ~seed;
	const uint32_t untyped = hold("untyped");
	pthread_t thread;

	open_lane();
	must_eq(0, pthread_create(&thread, NULL, scribble_from_aside, &other_seed));
	while (!shared->done) {
		earn_lanes_again();
		write_number(untyped, 0);
		scribble(&seed, SITE(lane, number));
	}
	pthread_join(thread, NULL);
	_exit(0);
}

static __attribute__((noreturn)) void be_the_bystander(void)
{
	while (!shared->done) {
		if (shared->written < shared->may_write)
			write_sealed(0, shared->written++);
		else
			usleep(1000);
	}
	_exit(0);
}

struct verdict {
	pid_t vandal, bystander;
	uint64_t since, read, of_vandal, sum_of_numbers;
	uint32_t of_bystander;
};

/* The decoder has checked the packets. A drain reads one CPU after another, so order is not kept. */
static void drain_and_check(int trace, struct verdict *verdict)
{
	struct log *log = drain(trace);
	uint64_t now = now_ns();

	for (struct event *event = log->events; event < log->events + log->count; event++) {
		must(event->time >= verdict->since && event->time <= now);
		if (event->thread.pid == (uint32_t)verdict->bystander) {
			verdict->sum_of_numbers += unseal(event).number;
			verdict->of_bystander++;
		} else {
			must_eq(verdict->vandal, event->thread.pid);
			verdict->of_vandal += is_of(event, SITE(lane, number));
		}
	}
	verdict->read += log->count;
}

static void check_totals(int trace, struct verdict *verdict)
{
	const uint64_t written = shared->written;
	struct ltt_counts counts;

	drain_and_check(trace, verdict);
	counts = get_status(trace).counts;
	must_eq(written, verdict->of_bystander);
	must_eq(written * (written - 1) / 2, verdict->sum_of_numbers);
	must_eq(verdict->read, counts.read);
	must_eq(0, counts.buffered + counts.overwritten);
	check_most_by_lane(trace);
}

/* In block mode the vandal cannot even crowd the bystander out of the trace that they share. */
TEST(random_bytes_harm_no_other_process_and_no_count)
{
	const unsigned int seed = strtoul(getenv("LTT_SEED") ?: "1", NULL, 0);
	const uint64_t end = now_ns() + atoi(getenv("LTT_STRESS_SECONDS") ?: "3") * 1000000000ULL;
	struct ltt_start_args args = make_start_lanes(LTT_MODE_BLOCK, 0);
	struct verdict of_both = { .since = now_ns() }, of_one;
	int both, one;

	set_rules(&args, "+lane:* +warm:*");
	both = start(args);
	shared = shared_memory(sizeof(*shared));
	of_both.bystander = spawn();
	if (!of_both.bystander)
		be_the_bystander();
	args.target = of_both.bystander;
	one = start(args);
	of_one = of_both;
	of_both.vandal = spawn();
	if (!of_both.vandal)
		be_the_vandal(seed);

	while (now_ns() < end || of_both.of_vandal < 1000 || shared->written < 10000) {
		shared->may_write = shared->written + 2000;
		drain_and_check(both, &of_both);
		drain_and_check(one, &of_one);
		usleep(1000);
	}
	shared->done = true;
	while (!reap_children()) {
		drain_and_check(both, &of_both);
		drain_and_check(one, &of_one);
	}

	check_totals(both, &of_both);
	check_totals(one, &of_one);
	ASSERT_EQ(0, get_status(one).counts.discarded);
	ASSERT_GT(get_status(both).counts.discarded, 0);
	TH_LOG("seed %u: %llu forged events, %llu malformed lanes", seed,
	       (unsigned long long)of_both.of_vandal,
	       (unsigned long long)get_status(both).counts.discarded);
}
