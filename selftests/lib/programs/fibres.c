// SPDX-License-Identifier: GPL-2.0
/* Each request runs in a fibre, and gives way to all the others in the middle of its span. */
#include <ucontext.h>

#include <ltt/trace.h>

#include "expect.h"
#include "request_times.h"

static ucontext_t scheduler, fibres[REQUESTS];

static void switch_to(const ucontext_t *next, ucontext_t *current)
{
	/* cppcheck-suppress swapcontextCalled */
	EXPECT(!swapcontext(current, next));
}

static void serve(int n)
{
	note_time(n, BEFORE_BEGIN);
	{
		ltt_async_span(web, request, n, ltt_name(SERVER), ltt_level(info));

		note_time(n, AFTER_BEGIN);
		switch_to(&scheduler, &fibres[n]);
		note_time(n, BEFORE_END);
	}
	note_time(n, AFTER_END);
}

static void start(int n)
{
	static char stacks[REQUESTS][16 << 10];

	/* cppcheck-suppress getcontextCalled */
	getcontext(&fibres[n]);
	fibres[n].uc_stack = (stack_t){ .ss_sp = stacks[n], .ss_size = sizeof(stacks[n]) };
	fibres[n].uc_link = &scheduler;
	/* cppcheck-suppress makecontextCalled */
	makecontext(&fibres[n], (void (*)(void))serve, 1, n);
	switch_to(&fibres[n], &scheduler);
}

int main(void)
{
	for (int n = 0; n < REQUESTS; n++)
		start(n);
	for (int n = 0; n < REQUESTS; n++)
		switch_to(&fibres[shuffled(n)], &scheduler);
	print_bounds();
	return 0;
}
