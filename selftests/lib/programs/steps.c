// SPDX-License-Identifier: GPL-2.0
/*
 * Prints the instructions and the system calls that a 16-byte tracepoint adds to
 * a function, in user space. x86's trap flag raises a signal after each one.
 */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>
#include <x86intrin.h>

#include <ltt/trace.h>

#define TRAP_FLAG 0x100
#define SYSCALL "\x0f\x05"

/* clang-format off */
LTT_EVENT(cost, event, LTT_ARGS(long a, long b), ltt_s64(a, a), ltt_s64(b, b))
/* clang-format on */

struct cost {
	int instructions, syscalls;
};

static volatile struct cost spent;

static void count(int number, siginfo_t *info, void *context)
{
	const ucontext_t *state = context;
	const void *next = (const void *)state->uc_mcontext.gregs[REG_RIP];

	(void)number;
	(void)info;
	spent.instructions++;
	/* The trap after a system call comes one instruction late. */
	if (!memcmp(next, SYSCALL, strlen(SYSCALL))) {
		spent.instructions++;
		spent.syscalls++;
	}
}

static __attribute__((noipa)) void work(void)
{
}

static __attribute__((noipa)) void with_nothing(long a, long b)
{
	(void)a;
	(void)b;
	work();
	work();
}

static __attribute__((noipa)) void with_trace(long a, long b)
{
	ltt_trace(cost, event, a, b);
	work();
	work();
}

static __attribute__((noipa)) void with_mark(long a, long b)
{
	ltt_mark(cost, mark, a, b);
	work();
	work();
}

/* The last call keeps its place, so that the function ends as the others do. */
static __attribute__((noipa)) void with_span(long a, long b)
{
	{
		ltt_span(cost, span, a, b);
		work();
	}
	work();
}

static __attribute__((noipa)) void with_async_span(long a, long b)
{
	{
		ltt_async_span(cost, async, a, ltt_flow(b), ltt_level(info));
		work();
	}
	work();
}

static __attribute__((noipa)) void with_three(long a, long b)
{
	ltt_begin(cost, edge, a, ltt_s64(b, b));
	work();
	ltt_end(cost, edge, 1);
	ltt_counter(cost, counter, 2);
	work();
}

/* The first call chooses the way into the kernel. */
static __attribute__((noipa)) struct cost measure(void (*function)(long, long))
{
	function(1, 2);
	spent = (struct cost){};
	__writeeflags(__readeflags() | TRAP_FLAG);
	function(1, 2);
	__writeeflags(__readeflags() & ~TRAP_FLAG);
	return spent;
}

int main(void)
{
	const struct sigaction action = { .sa_sigaction = count, .sa_flags = SA_SIGINFO };
	struct cost base, trace, mark, span, async, three;

	sigaction(SIGTRAP, &action, NULL);
	base = measure(with_nothing);
	trace = measure(with_trace);
	mark = measure(with_mark);
	span = measure(with_span);
	async = measure(with_async_span);
	three = measure(with_three);
	printf("%d %d %d %d %d %d\n", trace.instructions - base.instructions,
	       mark.instructions - base.instructions, trace.syscalls + mark.syscalls,
	       span.instructions - base.instructions, async.instructions - base.instructions,
	       three.instructions - base.instructions);
	return 0;
}
