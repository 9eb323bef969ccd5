// SPDX-License-Identifier: GPL-2.0
/*
 * Block mode: what ends a writer's wait, and what does not.
 *
 * The wait is measured in time, and the machine may pause at any moment. So a test that
 * needs something to happen in time checks that it did, and otherwise tries again.
 */
#include "numbers.h"

#define PATIENCE_MS 500

/* A little less, and a little more, than the smallest buffer takes. */
#define FITTING 900
#define EVENTS 1100

static uint64_t now_ms(void)
{
	return now_ns() / 1000000;
}

/*
 * Returns a child that is waiting for room, unless it has lost patience already. It exits
 * with 1 if it loses an event. Its wait began no earlier than *@began.
 */
static pid_t spawn_blocked_writer(int trace, uint32_t id, uint64_t *began)
{
	pid_t writer;

	*began = now_ms();
	writer = spawn();
	if (!writer) {
		close(trace);
		leave(write_numbers(id, 0, EVENTS));
	}
	for (uint64_t now = now_ms(); count_all(trace) <= FITTING; now = now_ms()) {
		*began = now;
		must(process_state(writer) != 'Z' || count_all(trace) > FITTING);
		usleep(1000);
	}
	eventually(process_state(writer) == 'D' || get_status(trace).counts.discarded);
	return writer;
}

/* Reads to the writer's end. Returns the longest time without a read, from @last on. */
static uint64_t read_rest(int trace, uint64_t last)
{
	uint64_t longest = 0;
	bool finished;

	do {
		uint64_t began = now_ms();
		bool progress;

		finished = count_all(trace) == EVENTS;
		progress = drain(trace)->count;
		if (now_ms() - last > longest)
			longest = now_ms() - last;
		if (progress)
			last = began;
	} while (!finished);
	return longest;
}

static void ignore(int signal)
{
	(void)signal;
}

/* Returns false if this reader paused for so long that the writer might rightly give up. */
static bool read_slowly(uint32_t patience)
{
	int trace = start_small(LTT_MODE_BLOCK, patience);
	int other = start(make_start_self(LTT_MODE_BLOCK, 64 << 10));
	uint64_t last;
	pid_t writer = spawn_blocked_writer(trace, hold("slow"), &last);
	int fd = call_buffer(trace, 0, LTT_READ_FOLLOW);
	bool in_time = true;
	int lost;

	/* For twice the patience, and less than a packet. */
	for (int i = 0; i < 40; i++) {
		uint64_t began = now_ms();
		char byte;

		must_eq(1, read(fd, &byte, 1));
		in_time &= now_ms() - last < patience / 2;
		last = began;
		kill(writer, SIGUSR1);
		usleep(patience * 50);
	}
	close(fd);
	in_time &= read_rest(trace, last) < patience / 2;

	lost = wait_for(writer);
	must(!in_time || (!lost && !get_status(trace).counts.discarded));
	must(has_numbers(drain(other), 0, EVENTS));
	close(other);
	close(trace);
	return in_time;
}

static uint32_t more_patience(uint32_t patience)
{
	return 2 * patience < LTT_BLOCK_MS_MAX ? 2 * patience : LTT_BLOCK_MS_MAX;
}

TEST(slow_reader_does_not_use_up_the_patience)
{
	uint32_t patience = PATIENCE_MS;

	/* Without SA_RESTART, so that EINTR would show. */
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = ignore }, NULL);
	while (!read_slowly(patience))
		patience = more_patience(patience);
}

static void consume_packet(int trace, int fd)
{
	uint64_t before = get_status(trace).counts.read;
	uint32_t word;

	while (get_status(trace).counts.read == before)
		must_eq(sizeof(word), read(fd, &word, sizeof(word)));
}

/* Consumes @packets of a full buffer. Returns how long the first lost write then took. */
static uint64_t time_loss(int trace, int fd, int packets)
{
	uint32_t id = hold("stalled");
	uint64_t began;
	int err;

	while (packets--)
		consume_packet(trace, fd);
	do {
		began = now_ms();
		err = write_number(id, 0);
	} while (!err);
	must_eq(-ENOBUFS, err);
	return now_ms() - began;
}

TEST(stalled_trace_discards_until_half_drained)
{
	int trace = start_small(LTT_MODE_BLOCK, PATIENCE_MS);
	int fd = call_buffer(trace, 0, LTT_READ_FOLLOW);

	/* The buffer has four packets. */
	ASSERT_GE(time_loss(trace, fd, 0), PATIENCE_MS / 2);
	ASSERT_EQ(1, get_status(trace).counts.discarded);
	eventually(time_loss(trace, fd, 0) < PATIENCE_MS / 2);
	eventually(time_loss(trace, fd, 1) < PATIENCE_MS / 2);
	ASSERT_GE(time_loss(trace, fd, 2), PATIENCE_MS / 2);
}

/* Could a wait that began after @began not have run out yet? */
static bool is_in_time(uint64_t began)
{
	return now_ms() - began < LTT_BLOCK_MS_MAX / 2;
}

static bool kill_blocked_writer(void)
{
	int trace = start_small(LTT_MODE_BLOCK, LTT_BLOCK_MS_MAX);
	int later = start(make_start_self(LTT_MODE_BLOCK, 64 << 10));
	uint64_t began;
	pid_t writer = spawn_blocked_writer(trace, hold("killed"), &began);
	bool in_time;
	int status;

	kill(writer, SIGKILL);
	status = wait_for(writer);
	in_time = is_in_time(began);
	must(!in_time || (status == -SIGKILL && !get_status(trace).counts.discarded));
	must_eq(count_all(trace), count_all(later));
	close(later);
	close(trace);
	return in_time;
}

TEST(fatal_signal_ends_the_wait_and_the_event_is_kept)
{
	eventually(kill_blocked_writer());
}

#define CGROUP "ltt-block"

static void pause_by_signal(pid_t writer, bool paused)
{
	kill(writer, paused ? SIGSTOP : SIGCONT);
	eventually(!paused || strchr("TZ", process_state(writer)));
}

static void pause_by_cgroup(pid_t writer, bool paused)
{
	if (paused)
		move_to_cgroup(CGROUP, writer);
	set_frozen(CGROUP, paused);
}

/* Nothing reads until the writer has come to rest, as if the reader had been paused first. */
static bool pause_blocked_writer(void (*set_paused)(pid_t writer, bool paused))
{
	int trace = start_small(LTT_MODE_BLOCK, LTT_BLOCK_MS_MAX);
	uint64_t began;
	pid_t writer = spawn_blocked_writer(trace, hold("paused"), &began);
	bool in_time = is_in_time(began);
	int lost;

	set_paused(writer, true);
	must(!in_time || !get_status(trace).counts.discarded);
	began = now_ms();
	set_paused(writer, false);
	in_time &= read_rest(trace, began) < LTT_BLOCK_MS_MAX / 2;
	lost = wait_for(writer);
	must(!in_time || !lost);
	close(trace);
	return in_time;
}

TEST(writer_that_is_stopped_with_its_reader_loses_nothing)
{
	eventually(pause_blocked_writer(pause_by_signal));
}

TEST(writer_that_is_frozen_with_its_reader_loses_nothing)
{
	use_private_tmp();
	make_cgroup(CGROUP);
	eventually(pause_blocked_writer(pause_by_cgroup));
	remove_cgroup(CGROUP);
}

static bool abandon_blocked_writer(void)
{
	int trace = start_small(LTT_MODE_BLOCK, LTT_BLOCK_MS_MAX);
	int flight = start(make_start_self(LTT_MODE_OVERWRITE, 64 << 10));
	uint64_t began, ahead;
	pid_t writer = spawn_blocked_writer(trace, hold("orphaned"), &began);
	bool in_time;
	int lost;

	ahead = count_all(flight) - count_all(trace);
	close(trace);
	lost = wait_for(writer);
	in_time = is_in_time(began);
	/* A trace that never waits had the event already. */
	must(!in_time || (!lost && ahead == 1));
	must(has_numbers(drain(flight), 0, EVENTS));
	close(flight);
	return in_time;
}

TEST(writer_goes_on_when_the_recorder_has_gone)
{
	eventually(abandon_blocked_writer());
}

/* clang-format off */
FIXTURE(suspend) {};
FIXTURE_VARIANT(suspend) {};
FIXTURE_VARIANT_ADD(suspend, freezer) {};
/* clang-format on */

FIXTURE_SETUP(suspend)
{
	way_in = has_syscalls() ? BY_SYSCALL : BY_DEVICE;
	use_private_tmp();
	mount_freezer();
	make_cgroup(CGROUP);
}

FIXTURE_TEARDOWN(suspend)
{
	thaw(CGROUP);
	remove_cgroup(CGROUP);
}

/* Returns false if the writer was awake for so long that it might rightly give up. */
static bool freeze_blocked_writer(uint32_t patience)
{
	int trace = start_small(LTT_MODE_BLOCK, patience);
	uint64_t began, awake;
	pid_t writer = spawn_blocked_writer(trace, hold("frozen"), &began);
	int lost;

	move_to_cgroup(CGROUP, writer);
	eventually(freeze(CGROUP));
	awake = now_ms() - began;

	/* In a suspend the reader is frozen too, and may be thawed later than the writer. */
	usleep(patience * 1100);
	began = now_ms();
	thaw(CGROUP);
	usleep(patience * 50);
	awake += read_rest(trace, began);

	lost = wait_for(writer);
	must(awake >= patience / 2 || !lost);
	close(trace);
	return awake < patience / 2;
}

TEST_F(suspend, waiting_writer_is_frozen_and_keeps_its_patience)
{
	uint32_t patience = 2 * PATIENCE_MS;

	while (!freeze_blocked_writer(patience)) {
		ASSERT_LT(patience, LTT_BLOCK_MS_MAX) TH_LOG("it never froze in time");
		patience = more_patience(patience);
	}
}
