// SPDX-License-Identifier: GPL-2.0
/* One thread serves a hundred requests at a time, each of which waits for a timer of its own. */
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <ltt/trace.h>

#include "expect.h"
#include "request_times.h"

#define CONNECTIONS 100

struct connection {
	int timer;
	int request;
};

static void start(struct connection *c, int n)
{
	const struct itimerspec delay = { .it_value.tv_nsec = 1 + 20000 * shuffled(n) };

	c->request = n;
	note_time(n, BEFORE_BEGIN);
	ltt_begin(web, request, c, n, ltt_name(SERVER), ltt_level(info));
	note_time(n, AFTER_BEGIN);
	EXPECT(!timerfd_settime(c->timer, 0, &delay, NULL));
}

static void finish(const struct connection *c)
{
	uint64_t expired;

	EXPECT(read(c->timer, &expired, sizeof(expired)) == sizeof(expired));
	note_time(c->request, BEFORE_END);
	ltt_end(web, request, c, ltt_level(info));
	note_time(c->request, AFTER_END);
}

int main(void)
{
	static struct connection connections[CONNECTIONS];
	const int poller = epoll_create1(0);
	int started = 0;

	EXPECT(poller >= 0);
	for (; started < CONNECTIONS; started++) {
		struct connection *c = &connections[started];
		struct epoll_event event = { .events = EPOLLIN, .data.ptr = c };

		c->timer = timerfd_create(CLOCK_MONOTONIC, 0);
		EXPECT(!epoll_ctl(poller, EPOLL_CTL_ADD, c->timer, &event));
		start(c, started);
	}
	for (int finished = 0; finished < REQUESTS; finished++) {
		struct epoll_event event;

		EXPECT(epoll_wait(poller, &event, 1, -1) == 1);
		finish(event.data.ptr);
		if (started < REQUESTS)
			start(event.data.ptr, started++);
	}
	print_bounds();
	return 0;
}
