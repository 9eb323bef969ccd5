// SPDX-License-Identifier: GPL-2.0
#include "control/wall_clock.h"

#include <errno.h>
#include <linux/ltt.h>
#include <sys/ioctl.h>
#include <sys/timerfd.h>
#include <unistd.h>

/* Readings of the two clocks that are further apart than this could pass for a step. */
#define READING_MAX (CLOCK_STEP_MIN / 4)
#define READING_ATTEMPTS 100

/* The wall clock less CLOCK_MONOTONIC. Being preempted spoils a reading, so it may take several. */
static int64_t read_offset(void)
{
	int64_t offset = 0, shortest = INT64_MAX;

	for (int i = 0; i < READING_ATTEMPTS && shortest > READING_MAX; i++) {
		const int64_t before = clock_now();
		struct timespec wall;
		int64_t length;

		clock_gettime(CLOCK_REALTIME, &wall);
		length = clock_now() - before;
		if (length < shortest) {
			shortest = length;
			offset = wall.tv_sec * NS_PER_SECOND + wall.tv_nsec - before - length / 2;
		}
	}
	return offset;
}

void wall_clock_open(struct wall_clock *clock, int64_t offset)
{
	const struct itimerspec never = {};

	clock->fd = timerfd_create(CLOCK_REALTIME, TFD_NONBLOCK | TFD_CLOEXEC);
	if (clock->fd >= 0)
		timerfd_settime(clock->fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &never,
				NULL);
	clock->offset = offset;
	clock->skew = offset - read_offset();
	clock->checked = clock_now() - clock->skew;
}

void wall_clock_close(struct wall_clock *clock)
{
	if (clock->fd >= 0)
		close(clock->fd);
}

bool wall_clock_check(struct wall_clock *clock, struct clock_step *step)
{
	const int64_t now = clock_now() - clock->skew;
	uint64_t expiries;

	/* This fails with ECANCELED after a step, and makes the timer ready for the next. */
	while (read(clock->fd, &expiries, sizeof(expiries)) < 0 && errno == ECANCELED)
		continue;
	step->since = clock->checked;
	step->before = clock->offset;
	step->after = read_offset() + clock->skew;
	step->until = clock_now() - clock->skew;
	clock->checked = now;
	if (!clock_offsets_differ(step->before, step->after))
		return false;
	clock->offset = step->after;
	return true;
}

bool wall_clock_ask_trace(int trace, struct clock_step *step)
{
	struct ltt_clock_args args = { .size = sizeof(args) };

	if (ioctl(trace, LTT_IOC_CLOCK, &args) || !args.until)
		return false;
	*step = (struct clock_step){ args.since, args.until, args.before, args.after };
	return clock_offsets_differ(step->before, step->after);
}
